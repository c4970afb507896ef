import { centre } from '../../../../../protocol/src/index.js';
import type { NativeNode } from '../../seam.js';
import { addStates, numbered, summarise, underHeaders } from '../atspi/collections.js';
import type { Element } from '../atspi/element.js';
import { KINDS, type Kind } from '../atspi/kinds.js';
import { innerText } from '../atspi/names.js';
import { Accessible, Component } from '../atspi/queries.js';
import { GTK_ENV, gtkScale, STILL_SETTINGS } from './gtk.js';
import type { App, Toolkit } from './toolkit.js';

/** It keeps some 200 row widgets for a list of any length. */
const MAX_LISTED_ROWS = 40;
const PASSIVE_TYPES = new Set(['Pane', 'Group', 'Text']);
const TOOLTIP = 'GtkTooltipWindow';
/** What the older combo box paints its choice and its options with. It publishes no text. */
const CELL_VIEW = 'GtkCellView';
const GTK_CLASS = /^(Gtk|Adw)[A-Z]\w*$/;
const ANY_CLASS = /^[A-Z][a-z]+([A-Z][a-z0-9]*)+$/;

export const gtk4: Toolkit = {
  signature: /^gtk [4-9]/i,
  launch: {
    env: { ...GTK_ENV, GSK_RENDERER: 'cairo', GTK_A11Y: undefined },
    files: { '.config/gtk-4.0/settings.ini': STILL_SETTINGS },
    hint: 'Start GTK 4 apps without GTK_A11Y=none.',
  },
  scales: (settings) => ({ 'libgtk-4': gtkScale(settings) }),
  traits: { plainWhenOff: ['button'], menusAreModal: true },
  hasWindowCoordinates: true,
  hasTrueHitTest: true,
  omitsShowing: true,
  // Its widgets claim to be visible on a hidden page.
  showsOnlyIfPlaced: true,
  isMapped,
  composedName,
  // Where a widget has no name, it gives its class.
  classNameOf: ({ name, role, parent }) =>
    GTK_CLASS.test(name) || (parent && role.role === 'generic' && ANY_CLASS.test(name)) ? name : undefined,
  kindOf(element) {
    const { name, role, window, children } = element;
    if (holdsTiles(element)) return KINDS.list;
    if (isTile(element)) return KINDS.option;
    if (role.content === 'rows' && !window?.tabular && children.some((child) => child.role.role === 'row'))
      return KINDS.grid;
    if (name === 'GtkGizmo' && children[0]?.name === CELL_VIEW) return KINDS.option;
    if (name === TOOLTIP) return KINDS.tooltip;
    if (name === 'GtkStatusbar') return { type: 'StatusBar', role: 'status' };
    // Early libadwaita gives its tabs no role, only their class.
    return name === 'AdwTab' ? KINDS.tab : undefined;
  },
  choiceOf: (box) => innerText(box, gtk4),
  repairNode(node, element) {
    // A frame's title also names the box inside it, which is no second group.
    const isInFrame = element.role.native === 'panel' && element.parent?.role.native === 'filler';
    if (isInFrame && node.role === 'group' && element.parent?.name.includes(node.name))
      Object.assign(node, KINDS.pane, { name: '' });
    // A widget gives only its own setting, though a container's holds for all that is in it.
    if (element.parent?.closest(({ states }) => !states.has('sensitive'))) node.enabled = false;
    if (node.role === 'tablist') node.name = '';
    // Early releases give the role of a check box to a switch, which has no parts, and to a radio button.
    if (node.role === 'checkbox')
      node.attributes = element.children.length > 0 ? { mayberole: 'radio' } : { alsorole: 'switch' };
    if (holdsTiles(element) || isTile(element)) node.attributes = { alsorole: element.role.role };
    if (element.name === CELL_VIEW) node.attributes = { painted: 'true' };
    // The older tree view, which early releases have in their file dialog, publishes no rows.
    if (node.className === 'GtkTreeView') Object.assign(node, KINDS.grid, { states: [...node.states, 'virtual'] });
  },
  shapeChildren(children, node) {
    const { role } = node;
    // A menu button is a button around a button.
    if (role === 'button') return children.flatMap((child) => (child.role === 'button' ? child.children : [child]));
    if (role !== 'combobox' && role !== 'scrollbar') return children;
    const parts = usableParts(children);
    if (parts.some(isPainted)) node.value = undefined;
    return parts;
  },
  listsEveryPopup: true,
  misplacesPopups: 'fromOwnerCorner',
  isPopup: ({ name, role }) => /Popover(Menu)?$/.test(name) || name === TOOLTIP || role.role === 'dialog',
  recyclesRows: true,
  isWindowed: (element) => (holdsRecycledRows(element) && (element.childCount ?? 0) > MAX_LISTED_ROWS) || undefined,
  shapeRows,
  scrollsInOnePass: true,
  rangeOf: (app, bar) => app.ask(bar, Accessible.childAt, 0),
  headersIn: ({ children }) => children.slice(0, 1),
  // It does not implement ScrollTo.
  scrollTo: async () => undefined,
  // A menu button leaves its action to the button inside it, and a row leaves its own to the expander.
  actorFor({ role, children }, action) {
    if (action === 'expand') return children.find((child) => child.states.has('expandable'));
    return role.role === 'button' && children[0]?.role === role ? children[0] : undefined;
  },
};

/** A grid view and a flow box are grids of cells with no rows, and so really lists. */
function isTile({ role, parent }: Element): boolean {
  return role.role === 'cell' && parent?.role.content === 'rows';
}

function holdsTiles(element: Element): boolean {
  return element.role.content === 'rows' && element.members().some(({ role }) => role.role === 'cell');
}

/** GTK 4's list views, unlike its list boxes, which keep a widget for every row. */
function holdsRecycledRows(element: Element): boolean {
  return element.role.content === 'rows' && element.parent?.role.native !== 'panel';
}

/** A stack's hidden page, a collapsed pane and a row that has left the view keep their states and their last rectangle. */
async function isMapped(app: App, element: Element): Promise<boolean> {
  const { parent, rect } = element;
  if (!parent || !rect) return true;
  if (!holdsRecycledRows(parent) && !isPaned(parent)) {
    if (parent.role.native !== 'panel' || parent.children.length < 2) return true;
    // A stack lists the widgets on its pages, which name the page as their parent.
    element.isOnPage ??= (await app.ask(element, Accessible.parent))?.path !== parent.path;
    if (!element.isOnPage) return true;
  }
  const { x, y } = centre(rect);
  return (await app.ask(element, Component.contains, x, y, app.coordinates)) !== false;
}

function isPaned({ children }: Element): boolean {
  return children.length === 3 && children[1]?.name === 'GtkPanedHandle';
}

/** GTK 4 joins a widget's name and its label, even when they are the same, keeps mnemonic marks, and calls every tab "Tab". */
function composedName(own: string, content: string, label: string | undefined, role: string): string {
  if (!own || role === 'tab') return content || (own === 'Tab' ? '' : own);
  const half = own.slice(0, own.length >> 1);
  const single = own === `${half} ${half}` && own !== content ? half : own;
  const name = label && own.endsWith(` ${label}`) ? own.slice(0, -label.length - 1) : single;
  const unmarked = name.replace(/_(.)/g, '$1');
  return unmarked === content || unmarked === label ? unmarked : name;
}

/** It shows the widgets that a control is built from. Only what can be used apart from the control is kept. */
function usableParts(parts: NativeNode[]): NativeNode[] {
  return parts.flatMap((part) =>
    part.window || part.role === 'textbox' || isPainted(part) ? [part] : usableParts(part.children),
  );
}

function isPainted({ attributes }: NativeNode): boolean {
  return attributes?.painted !== undefined;
}

function shapeRows(children: NativeNode[], node: NativeNode, element: Element): NativeNode[] {
  if (element.children.some((child) => !child.shown && child.states.has('visible'))) addStates(node, ['virtual']);
  if (node.role === 'tree') return children.map(asTreeItem);
  if (node.role !== 'grid' || element.role.role === 'listbox') return children;
  // A column view is a row of titles, and then a list of the other rows.
  const rows = children.flatMap((child) => {
    if (child.role === 'row') return [withColumns(child, KINDS.columnHeader)];
    if (child.states.includes('virtual')) addStates(node, ['virtual']);
    return child.children.map((row) => withColumns(row, KINDS.cell));
  });
  return underHeaders(rows);
}

function withColumns(row: NativeNode, kind: Kind): NativeNode {
  for (const [column, cell] of row.children.entries()) {
    Object.assign(cell, kind, { name: cell.name || textOf(cell), children: controlsIn(cell) });
    numbered([cell], column);
  }
  return summarise(row);
}

function asTreeItem(item: NativeNode): NativeNode {
  const expander = item.children[0]?.states.filter((state) => state === 'expanded' || state === 'collapsed') ?? [];
  addStates(item, expander);
  const content = item.children[0]?.children.at(-1);
  if (content) item.attributes = { ...item.attributes, indent: String(content.rect.x - item.rect.x) };
  return Object.assign(item, KINDS.treeItem, { children: controlsIn(item) });
}

function textOf(node: NativeNode): string {
  return node.role === 'text' ? node.name : node.children.map(textOf).filter(Boolean).join(' ');
}

function controlsIn(node: NativeNode): NativeNode[] {
  return node.children.flatMap((child) => (PASSIVE_TYPES.has(child.type) ? controlsIn(child) : [child]));
}
