import { intersect, isEmpty, LIMITS, sameRect } from '../../../../../protocol/src/index.js';
import type { NativeNode } from '../../seam.js';
import { type Element, isPlaced, Part } from '../atspi/element.js';
import { KINDS } from '../atspi/kinds.js';
import { Accessible, Selection } from '../atspi/queries.js';
import { atk } from './atk.js';
import { GTK_ENV, gtkScale, STILL_SETTINGS } from './gtk.js';
import { isIconItem, linkText, readExtents } from './gtk3-places.js';
import { findToggles, markToggle } from './gtk3-toggles.js';
import type { App, Toolkit } from './toolkit.js';

const MOST_STACKED = 50;

export const gtk3: Toolkit = {
  ...atk,
  signature: /^gtk 3\./i,
  launch: {
    env: { ...GTK_ENV, NO_AT_BRIDGE: undefined },
    files: { '.config/gtk-3.0/settings.ini': STILL_SETTINGS },
    hint: 'Start GTK 3 apps without NO_AT_BRIDGE.',
  },
  scales: (settings) => ({ 'libgtk-3': gtkScale(settings) }),
  traits: {
    gridsTellFocus: true,
    stacking: 'lastOnTop',
    clipsChildren: true,
    menusAreModal: true,
  },
  reportsChanges: true,
  nestsCells: true,
  async indentOf(app, item, tree) {
    let depth = 0;
    for (
      let above: { path: string } | undefined = item;
      above && above.path !== tree.path && depth < LIMITS.depth;
      depth++
    )
      [above] = (await app.ask(above, Accessible.branches)) ?? [];
    return depth;
  },
  afterWalk: findToggles,
  labelsHoldLinks: true,
  readExtents,
  hasText: isIconItem,
  kindOf(element) {
    if (isIconItem(element)) return KINDS.option;
    if (element.children[0] && isIconItem(element.children[0])) return KINDS.list;
    return isTabless(element) || isTabless(element.parent) ? KINDS.pane : undefined;
  },
  repairNode(node, element) {
    markToggle(node, element);
    node.name ||= linkText(element) ?? '';
    if (isIconItem(element))
      Object.assign(node, { name: node.name || (element.text ?? ''), attributes: { alsorole: 'img' } });
    if (element.role.native === 'panel' && element.states.has('modal')) node.states.push('modal');
  },
  // A notebook scrolls the tabs that do not fit. A viewport is tested against its own scroll position, so it stops
  // showing once it is scrolled by a page.
  isOutOfView: ({ role, parent }, scrolled) =>
    role.role === 'tab' ||
    (scrolled && !hidesWhatItHolds(parent)) ||
    role.native === 'viewport' ||
    parent?.role.native === 'viewport',
  // A list box says that it manages its descendants, but has a widget for each row.
  isWindowed: ({ role }) => (role.native === 'list box' ? false : undefined),
  shapeChildren(children, node, element) {
    if (isTabless(element)) return children.flatMap((page) => page.children);
    // Popovers come after a window's title bar and content.
    if (node.window) for (const child of children.filter(liesOverAnother)) child.states.push('floating');
    return element.role.native === 'panel' && runsBackwards(children) ? children.toReversed() : children;
  },
  hidesChildren: ({ role, states }) =>
    role.native === 'toggle button' && states.has('expandable') && !states.has('expanded'),
  // A notebook's arrows, too, scroll its tabs by opening them.
  async scrollTo(app, element) {
    const { role, states, parent: notebook } = element;
    // A menu that is longer than the screen scrolls to the item that is highlighted.
    if (role.type === 'MenuItem' && element.parent) return highlight(app, element, element.parent);
    if (role.role !== 'tab' || states.has('showing') || !notebook?.states.has('showing')) return undefined;
    const isOpened = await app.command(notebook, Selection.select, notebook.children.indexOf(element));
    notebook.markSubtree(Part.states | Part.rect);
    return isOpened === true;
  },
};

/** Apps switch between pages with a notebook that shows no tabs. It lists them all the same, without names or places. */
function isTabless(notebook: Element | undefined): boolean {
  const isMissing = ({ shown, name, rect }: Element) => !shown || (!name && !isPlaced(rect));
  return (
    notebook?.role.role === 'tablist' &&
    notebook.children.some(({ shown }) => shown) &&
    notebook.children.every(isMissing)
  );
}

/** Whether a child that is not showing is put away: its parent has no room, as a closed revealer, or is all in view. */
function hidesWhatItHolds(parent: Element | undefined): boolean {
  const rect = parent?.rect;
  if (!rect) return false;
  if (rect.w <= 1 || rect.h <= 1) return true;
  if (parent.role.native !== 'split pane' || !isPlaced(rect)) return false;
  const cutsOff = (above: Element) =>
    above.role.native === 'scroll pane' && !(above.rect && sameRect(intersect(rect, above.rect), rect));
  return !parent.closest(cutsOff);
}

function liesOverAnother({ rect }: NativeNode, index: number, siblings: NativeNode[]): boolean {
  return siblings.slice(0, index).some((earlier) => !isEmpty(intersect(earlier.rect, rect)));
}

async function highlight(app: App, item: Element, menu: Element): Promise<boolean> {
  const isHighlighted = await app.command(menu, Selection.select, menu.children.indexOf(item));
  menu.markSubtree(Part.states | Part.rect);
  return isHighlighted === true;
}

/** A grid lists its widgets from the last that was added to the first. Where widgets overlap, the order is their stacking. */
function runsBackwards(nodes: NativeNode[]): boolean {
  const [first, last] = [nodes[0]?.rect, nodes.at(-1)?.rect];
  if (!first || !last || isEmpty(first) || isEmpty(last)) return false;
  const isBackwards = first.y >= last.y + last.h || (first.y + first.h > last.y && first.x >= last.x + last.w);
  return isBackwards && !nodes.slice(0, MOST_STACKED).some(liesOverAnother);
}
