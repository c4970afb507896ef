import { type AriaRole, type ControlType, enclose, isEmpty, isFramed } from '../../../../../protocol/src/index.js';
import type { NativeNode, NativeWindow } from '../../seam.js';
import { frameOf, placeOf, plainLines } from '../reader.js';
import { toolkitOf } from '../toolkits/index.js';
import { UIA } from '../uia/constants.js';
import type { Facts, Found } from './facts.js';
import { roleOf, statesOf } from './roles.js';

const ITEMS: readonly ControlType[] = ['List', 'ListItem', 'Menu', 'MenuItem', 'TreeItem'];
const ROWS: readonly ControlType[] = ['Header', 'DataItem', 'ListItem', 'TreeItem', 'Custom'];
/** Links, items and web pages have a Value too, but it is a URL, a level or a copy of the name. */
const VALUED: readonly AriaRole[] = ['textbox', 'combobox', 'spinbutton', 'slider', 'progressbar', 'scrollbar', 'cell'];

/** The windows into which UWP, WinUI and WebView2 put their content once they have some. */
const HOSTS =
  /^(ApplicationFrameInputSinkWindow|InputNonClientPointerSource|InputSiteWindowClass|Chrome_|(Microsoft|Windows)\.UI\.)/;

/** The system's, whose Close button is not the app's. `window.close()` and its like stand for those buttons. */
function isTitleBar({ facts: { type, className } }: Found): boolean {
  return className ? className === 'ApplicationFrameTitleBarWindow' : type === 'TitleBar';
}

/** Whether there is more than the frame and an empty client area, which a window has before its app fills it. */
export function hasContent(root: Found): boolean {
  const { skeleton = [] } = toolkitOf(root.facts);
  const isHollow = ({ type, name, automationId = '', className = '', hosted }: Facts) =>
    !hosted &&
    (skeleton.includes(type) || HOSTS.test(className) || (type === 'Pane' && !name && !/\D/.test(automationId)));
  const counts = (found: Found): boolean =>
    !isTitleBar(found) && !found.isWindow && (!isHollow(found.facts) || found.children.some(counts));
  return root.children.some(counts);
}

/** A menu item's name may end in a tab and its shortcut. */
export function nameOf({ type, name }: Facts): string {
  return type === 'MenuItem' ? name.replace(/\t.*/, '') : name;
}

/** Turns a window's elements into the seam's nodes. */
export function shape(root: Found, window: NativeWindow): NativeNode {
  const names = new Map<string, string>();
  const collect = ({ facts, children }: Found) => {
    names.set(facts.id, facts.name);
    children.forEach(collect);
  };
  collect(root);

  const content = mended({ ...root, children: root.children.filter((child) => !isTitleBar(child)) }, window);
  const node = new Shaper(names, window.minimized).control(content, false)[0] ?? frameOf(window);
  const isPlain = node.role === 'window' || (isFramed(window) && node.role !== 'dialog');
  return { ...node, window: window.handle, ...(isPlain && { role: frameOf(window).role }) };
}

/** WPF and WinForms can each host the other, so every window inside is asked for its toolkit. */
function mended(found: Found, window: NativeWindow, around = toolkitOf(window)): Found {
  const { handle, className, windowClass = className } = found.facts;
  const own = handle ? toolkitOf({ className: windowClass }) : around;
  const toolkit = own.mend ? own : around;
  const children = found.children.map((child) => mended(child, window, toolkit)).filter(({ facts }) => !facts.hidden);
  return toolkit.mend?.({ ...found, children }, window) ?? { ...found, children };
}

class Shaper {
  constructor(
    private readonly names: ReadonlyMap<string, string>,
    private readonly minimized: boolean,
  ) {}

  /** The node, followed by whatever is its child in UI Automation but cannot be here. */
  control(found: Found, scrolls: boolean): NativeNode[] {
    const { facts, children } = found;
    const inside = scrolls || facts.scroll !== undefined || Boolean(found.partial);
    const role = roleOf(facts);
    const hasColumns = facts.rowCount !== undefined && children.some((child) => child.facts.type === 'Header');
    if (role === 'grid' || role === 'table' || (facts.type === 'List' && hasColumns)) {
      const strays: NativeNode[] = [];
      const rows = this.#rows(found, strays);
      return [this.#node(found, role === 'table' ? role : 'grid', rows), ...strays];
    }
    // A closed menu or combo box may still list its items.
    const isClosed = facts.expansion === UIA.ExpandCollapseState_Collapsed;
    const shown = isClosed ? children.filter((child) => !ITEMS.includes(child.facts.type)) : children;
    const nodes = shown.flatMap((child) => this.#child(child, inside));
    return [this.#node(found, role, nodes)];
  }

  #child(found: Found, scrolls: boolean): NativeNode[] {
    const { facts } = found;
    if (found.isWindow) return [placeOf(facts.handle ?? '')];
    const nodes = this.control(found, scrolls);
    const isNowhere = isEmpty(facts.rect) && !this.minimized;
    const isHidden = isNowhere && (facts.raw || (facts.offscreen && !scrolls));
    const isWrapper = facts.raw && !facts.name && !facts.automationId && !facts.scroll && found.children.length > 0;
    return (isHidden || isWrapper) && !found.cut ? [...(nodes[0]?.children ?? []), ...nodes.slice(1)] : nodes;
  }

  /** WPF, WinForms and list views have rows. Qt has only cells, which know their row. */
  #rows(grid: Found, strays: NativeNode[]): NativeNode[] {
    const rows: NativeNode[] = [];
    const made = new Map<string, NativeNode>();
    const addLoose = (row: string, cell: NativeNode) => {
      const parent = made.get(row) ?? madeRow(`${grid.key}/row${row}`);
      if (!made.has(row)) rows.push(parent);
      made.set(row, parent);
      parent.children.push(cell);
      parent.rect = enclose([parent.rect, cell.rect]);
    };
    const visit = (found: Found) => {
      const { type, cell } = found.facts;
      const role = roleOf(found.facts);
      const hasCells = found.children.some((child) => child.facts.cell || child.facts.type === 'HeaderItem');
      if (found.isWindow) strays.push(...this.#child(found, true));
      else if (type === 'HeaderItem' || (type === 'Header' && found.children.length === 0)) {
        addLoose('head', this.#cell(found, 'columnheader'));
      } else if (cell && !hasCells && type !== 'ListItem') addLoose(String(cell.row), this.#cell(found, 'cell'));
      else if (role === 'row' || ROWS.includes(type)) rows.push(this.#row(found));
      else if (type === 'Group' || found.facts.raw) found.children.forEach(visit);
      else strays.push(...this.#child(found, false));
    };
    grid.children.forEach(visit);
    for (const row of rows) {
      const rowindex = row.children.find((cell) => cell.attributes?.rowindex)?.attributes?.rowindex;
      if (rowindex) row.attributes = { ...row.attributes, rowindex, posinset: rowindex };
    }
    return rows;
  }

  #row(row: Found): NativeNode {
    const unwrap = (found: Found): Found[] =>
      found.facts.raw && !found.facts.cell ? found.children.flatMap(unwrap) : [found];
    const parts = row.children.flatMap(unwrap).filter(({ facts }) => facts.type !== 'Thumb' && facts.type !== 'Image');
    // Explorer's column headers are split buttons.
    const isHeader = ({ facts }: Found) =>
      row.facts.type === 'Header' || /^Header/.test(facts.type) || /header$/.test(roleOf(facts));
    const headerRole = parts.every(isHeader) ? 'columnheader' : 'rowheader';
    const cells = parts.map((part) => this.#cell(part, isHeader(part) ? headerRole : 'cell'));
    const node = this.#node(row, 'row', cells);
    // A list view names a row after its first cell, and the name should find one element.
    return cells.some(({ name }) => name === node.name) ? { ...node, name: '' } : node;
  }

  #cell(found: Found, role: AriaRole): NativeNode {
    const inner = found.children.flatMap((child) => this.#child(child, true));
    return this.#node(found, role, inner);
  }

  #node(found: Found, role: AriaRole, children: NativeNode[]): NativeNode {
    const { facts } = found;
    const label = facts.labelId ? this.names.get(facts.labelId) : undefined;
    const value = VALUED.includes(role) ? (facts.value ?? facts.range?.value.toString()) : undefined;
    const attributes = attributesOf(facts);
    // WinForms calls a split button a plain one that can be expanded.
    if (facts.type === 'Button' && facts.expansion === UIA.ExpandCollapseState_Collapsed) attributes.split = 'true';
    const states = statesOf(facts, role);
    if (found.partial && !facts.scroll && facts.type !== 'TreeItem') states.push('scrollable');
    if (isVirtual(found)) {
      states.push('virtual');
      const setSize = found.children.find((child) => child.facts.type === 'ListItem')?.facts.setSize;
      if (setSize) attributes.rowcount ??= String(setSize);
    }
    if (found.cut) states.push('cut');
    const node: NativeNode = {
      key: found.key,
      type: facts.type,
      role,
      name: nameOf(facts) || (label ?? ''),
      rect: facts.rect,
      enabled: facts.enabled,
      states,
      ...(value !== undefined && { value: plainLines(value) }),
      ...(facts.automationId && { automationId: facts.automationId }),
      ...(facts.className && { className: facts.className }),
      ...(facts.helpText && { helpText: facts.helpText }),
      ...(label && { label }),
      ...(Object.keys(attributes).length > 0 && { attributes }),
      children,
    };
    return /SysDateTimePick32/.test(facts.className ?? '') ? asDatePicker(node, facts) : node;
  }
}

/** It may be a pane that is named by its date. It takes digits for one section of its text at a time. */
function asDatePicker(node: NativeNode, { value, name }: Facts): NativeNode {
  const attributes = { ...node.attributes, sectioned: 'true' };
  return { ...node, value: value ?? name, states: [...new Set([...node.states, 'editable' as const])], attributes };
}

function madeRow(key: string): NativeNode {
  return { key, type: 'DataItem', role: 'row', name: '', rect: enclose([]), enabled: true, states: [], children: [] };
}

/** A toolkit that virtualises items offers to find them, and may say how many there are. */
function isVirtual({ facts, children, partial }: Found): boolean {
  if (partial || facts.itemCount !== undefined) return true;
  if (!facts.findsItems || facts.scroll?.percent === undefined) return false;
  const items = children.filter((child) => child.facts.type !== 'Header' && ROWS.includes(child.facts.type));
  const total = facts.rowCount || items[0]?.facts.setSize;
  return !total || total > items.length;
}

/** Rows and columns count from 1, as in ARIA. */
function attributesOf(facts: Facts): Record<string, string> {
  const { type, helpText, range, cell, position, placeholder, itemCount, rowCount = itemCount } = facts;
  return {
    // UI Automation has the one property for a tooltip and for the hint in an empty field.
    ...(helpText && (type === 'Edit' || type === 'ComboBox') && { placeholder: helpText }),
    ...(placeholder && { placeholder }),
    ...(position && { posinset: String(position) }),
    ...(range && { min: String(range.min), max: String(range.max) }),
    ...(cell && { rowindex: String(cell.row + 1), colindex: String(cell.column + 1) }),
    ...(rowCount !== undefined && { rowcount: String(rowCount) }),
  };
}
