import { enclose, intersect, isEmpty, LIMITS, type Rect } from '../../../../../protocol/src/index.js';
import type { NativeNode, NativeWindow } from '../../seam.js';
import { collectionKind, type Setting, shapeCollection } from './collections.js';
import { kindOf, toNode } from './describe.js';
import { type Element, opensSubmenu } from './element.js';
import { KINDS, type Kind } from './kinds.js';
import { isPopupContent } from './names.js';
import {
  fills,
  isFrameless,
  placementIn,
  popupAt,
  popupSized,
  realigned,
  type TopLevel,
  toScreen,
} from './placement.js';
import { isViewport } from './viewports.js';

/** A node together with what it was made from. */
export interface Projected {
  node: NativeNode;
  /** One element, or the members of a node that the toolkit does not have. */
  elements: Element[];
}

const ROOT_KINDS = { window: KINDS.window, dialog: KINDS.dialog, popup: KINDS.pane, tooltip: KINDS.tooltip };
const ALONE_IN_A_WINDOW = ['text', 'button', 'checkbox', 'combobox', 'slider', 'progressbar'];
const DIALOG_ROLES = new Set(['dialog', 'alert', 'file chooser', 'color chooser', 'font chooser']);

/** Turns kept elements into the seam's nodes. It makes no calls. */
export class Projection {
  readonly roots: NativeNode[] = [];
  readonly byKey = new Map<string, Projected>();
  readonly #popups: NativeWindow[];
  /** The popups that have no top-level element. */
  readonly #unpaired: NativeWindow[];
  readonly #drawn = new Set<string>();

  /** `windows` come topmost first. */
  constructor(windows: NativeWindow[], matches: Map<string, TopLevel>) {
    this.#popups = windows.filter((window) => window.kind === 'popup');
    this.#unpaired = this.#popups.filter(({ handle }) => !matches.has(handle));
    const bottomFirst = windows.toReversed();
    const roots = new Map<NativeWindow, NativeNode>();
    // Small windows come first, so that one past the limit cuts only itself.
    const size = (window: NativeWindow) => sizeOf(matches.get(window.handle)?.element);
    const framed = bottomFirst.filter((each) => !isFrameless(each)).sort((a, b) => size(a) - size(b));
    // Popups come last, because most turn out to be menus of a window.
    for (const window of [...framed, ...bottomFirst.filter(isFrameless)]) {
      const match = matches.get(window.handle);
      if (match && !this.#drawn.has(window.handle)) roots.set(window, this.#root(window, match));
    }
    for (const window of bottomFirst) {
      const root = roots.get(window) ?? (this.#drawn.has(window.handle) ? undefined : unreadRoot(window));
      if (root) this.roots.push(root);
    }
  }

  /** The node for an element and all inside it. None if it is hidden or has its node already. */
  nodes(element: Element, outer: Setting, kind?: Kind): NativeNode[] {
    if (!element.shown || this.byKey.has(element.key)) return [];
    const placement = realigned(element, outer.placement);
    const setting = placement ? { ...outer, placement } : outer;
    const { toolkit } = setting;

    const node = toNode(
      element,
      toolkit,
      kind ?? this.#kind(element, setting),
      toScreen(element.rect, setting.placement),
    );
    const inPopup = isPopupContent(element, toolkit) && !opensSubmenu(element);
    if (inPopup && toolkit.misplacesPopups === 'onOwner') node.rect = enclose(itemRects(element, setting));
    const enter = toolkit.misplacesPopups === 'fromOwnerCorner' ? this.#enterPopover : this.#enterPopup;
    this.#fill(node, element, inPopup ? enter.call(this, node, setting, element) : this.#enterPanel(node, setting));
    return [node];
  }

  /** A node that the toolkit does not have, around the nodes of some elements. */
  wrap(key: string, kind: Kind, elements: Element[], children: NativeNode[]): NativeNode {
    const rect = enclose(children.map((child) => child.rect));
    const offscreen = children.every((child) => child.states.includes('offscreen'));
    const enabled = children.some((child) => child.enabled);
    const node: NativeNode = {
      key,
      ...kind,
      name: '',
      rect,
      enabled,
      states: offscreen ? ['offscreen'] : [],
      children,
    };
    this.byKey.set(key, { node, elements });
    return node;
  }

  #root(window: NativeWindow, { element, toolkit }: TopLevel): NativeNode {
    const { role } = element;
    const framelessKind = role.role === 'menu' || role.role === 'listbox' ? role : undefined;
    const framedKind = DIALOG_ROLES.has(role.native) ? KINDS.dialog : undefined;
    const kind = (isFrameless(window) ? framelessKind : framedKind) ?? ROOT_KINDS[window.kind];
    const node = toNode(element, toolkit, kind, window.rect);
    node.window = window.handle;
    if (!isFrameless(window)) node.name = window.title || node.name;
    const placement = placementIn(window, element.rect, toolkit);
    const setting = {
      toolkit,
      placement,
      window: window.handle,
      clip: undefined,
      depth: 0,
      choosing: false,
    };
    if ((role.content === 'rows' || ALONE_IN_A_WINDOW.includes(role.role)) && !isFrameless(window)) {
      // A list, a label or a button can be a window by itself. Here it lies in one.
      node.key = `${element.key}#window`;
      this.byKey.set(node.key, { node, elements: [element] });
      node.children = this.nodes(element, { ...setting, depth: 1 });
    } else this.#fill(node, element, setting);
    if (!isFrameless(window) && toolkit.isSkeleton?.(node)) node.states.push('opaque');
    return node;
  }

  #kind(element: Element, { toolkit, choosing }: Setting): Kind {
    if (choosing && element.role.role === 'menu' && !opensSubmenu(element)) return KINDS.list;
    if (choosing && element.role.type === 'MenuItem') return KINDS.option;
    return toolkit.kindOf?.(element) ?? collectionKind(element) ?? kindOf(element, toolkit);
  }

  #fill(node: NativeNode, element: Element, setting: Setting): void {
    this.byKey.set(node.key, { node, elements: [element] });
    const { clip, toolkit } = setting;

    const inside = { ...setting, depth: setting.depth + 1, choosing: setting.choosing || node.role === 'combobox' };
    if (isViewport(element, toolkit)) {
      node.states.push('scrollable');
      inside.clip = clip ? intersect(clip, node.rect) : node.rect;
    }
    // Rows, tab panels and submenus add a level of their own.
    const hasRoom = inside.depth < LIMITS.depth && this.byKey.size < LIMITS.elements;
    if (hasRoom) node.children = this.#children(node, element, inside);
    // GTK 3 gives no place for a box whose corner is out of view, even when some of it shows.
    if (isEmpty(node.rect) && isScrolledOut(element)) node.rect = enclose(node.children.map((child) => child.rect));
    const isOutside = isEmpty(node.rect) ? isScrolledOut(element) : clip && isEmpty(intersect(node.rect, clip));
    if (isOutside) node.states.push('offscreen');
    const isFull = !hasRoom || this.byKey.size >= LIMITS.elements;
    const hasMore = isFull && element.members().some((member) => member.shown && !this.byKey.has(member.key));
    if (hasMore || (element.cut && element.childCount)) node.states.push('cut');
    if (toolkit.keepsPopupsApart) {
      if (opensSubmenu(element)) setExpanded(node, element.states.has('checked'));
    } else if (node.role === 'combobox' || opensSubmenu(element) || node.children.some((child) => child.window)) {
      setExpanded(
        node,
        node.children.some((child) => child.window !== undefined),
      );
    }
  }

  #children(node: NativeNode, element: Element, setting: Setting): NativeNode[] {
    const { toolkit } = setting;
    if (element.role.content === 'rows') return shapeCollection(this, node, element, setting);
    if (opensSubmenu(element)) return this.#submenu(element, setting);
    if (node.role === 'tablist' && toolkit.nestsPagesInTabs) return this.#tabs(element, setting);
    if (node.role === 'tab' && toolkit.nestsPagesInTabs) return [];
    const children = this.each(element.members(), setting);
    if (element.window && children.length < element.window.rowCount) {
      // A plain box is read by position only because it holds more than a frame can.
      node.states.push(element.states.has('managesDescendants') ? 'virtual' : 'cut');
    }
    return toolkit.shapeChildren?.(children, node, element) ?? children;
  }

  each(elements: Element[], setting: Setting): NativeNode[] {
    const nodes: NativeNode[] = [];
    for (const element of elements) {
      if (this.byKey.size >= LIMITS.elements) break;
      nodes.push(...this.nodes(element, setting));
    }
    return nodes;
  }

  #submenu(opener: Element, setting: Setting): NativeNode[] {
    const rects = itemRects(opener, setting);
    if (rects.length === 0) return [];
    const menu = this.wrap(`${opener.key}#menu`, KINDS.menu, opener.children, []);
    Object.assign(menu, { rect: enclose(rects), enabled: true, states: [] });
    menu.children = this.each(opener.children, { ...this.#enterPopup(menu, setting), depth: setting.depth + 1 });
    return [menu];
  }

  /** A page's content comes out of its tab and follows the tabs, as it does in ARIA. */
  #tabs(tabList: Element, setting: Setting): NativeNode[] {
    const tabs = this.each(tabList.children, setting);
    const panels = tabList.children.flatMap((tab) => {
      const isOpen = tab.shown && tab.role.native === 'page tab';
      const content = isOpen ? this.each(tab.children, { ...setting, depth: setting.depth + 1 }) : [];
      return content.length > 0 ? [this.wrap(`${tab.key}#panel`, KINDS.tabPanel, tab.children, content)] : [];
    });
    return [...tabs, ...panels];
  }

  #enterPopup(node: NativeNode, setting: Setting): Setting {
    const popup = popupAt(node.rect, this.#freePopups());
    return popup && popup.handle !== setting.window ? this.#drawIn(popup, node, setting) : setting;
  }

  /** A panel of any role may be drawn in a popup and listed in its owner's window. Only its place tells. */
  #enterPanel(node: NativeNode, setting: Setting): Setting {
    if (!setting.toolkit.drawsPanelsInPopups) return setting;
    const popup = this.#unpaired.find((each) => !this.#drawn.has(each.handle) && fills(node.rect, each));
    return popup ? this.#drawIn(popup, node, setting) : setting;
  }

  /** For a popover that is reported as if its window lay at the corner of the widget that it belongs to. */
  #enterPopover(node: NativeNode, setting: Setting, { parent, rect }: Element): Setting {
    const popup = popupSized(node.rect, this.#freePopups());
    if (!popup || !parent?.rect) return setting;
    const { scale } = setting.placement;
    const placement = { scale, dx: popup.rect.x - parent.rect.x * scale, dy: popup.rect.y - parent.rect.y * scale };
    node.rect = toScreen(rect, placement);
    return this.#drawIn(popup, node, { ...setting, placement });
  }

  #freePopups(): NativeWindow[] {
    return this.#popups.filter(({ handle }) => !this.#drawn.has(handle));
  }

  #drawIn(popup: NativeWindow, node: NativeNode, setting: Setting): Setting {
    this.#drawn.add(popup.handle);
    node.window = popup.handle;
    return { ...setting, window: popup.handle, clip: popup.rect };
  }
}

function itemRects(menu: Element, { placement }: Setting): Rect[] {
  return menu.children.filter((item) => item.shown).map((item) => toScreen(item.rect, placement));
}

function sizeOf(element: Element | undefined): number {
  if (!element?.shown) return 0;
  return element.members().reduce((sum, member) => sum + (member.parent === element ? sizeOf(member) : 0), 1);
}

function isScrolledOut({ rect }: Element): boolean {
  return rect !== undefined && rect.w > 0 && rect.h > 0;
}

function setExpanded(node: NativeNode, expanded: boolean): void {
  node.states = node.states.filter((state) => state !== 'expanded' && state !== 'collapsed');
  node.states.push(expanded ? 'expanded' : 'collapsed');
}

function unreadRoot(window: NativeWindow): NativeNode {
  return {
    key: `window:${window.handle}`,
    ...ROOT_KINDS[window.kind],
    name: isFrameless(window) ? '' : window.title,
    rect: window.rect,
    enabled: true,
    // Most toolkits keep their tooltips out of the tree, and nothing waits to read one.
    states: window.kind === 'tooltip' ? [] : ['opaque'],
    window: window.handle,
    children: [],
  };
}
