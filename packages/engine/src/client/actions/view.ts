import {
  type AriaRole,
  COLLECTIONS,
  CONTAINERS,
  type Element,
  hasState,
  intersect,
  isEmpty,
  type Rect,
  type Tree,
} from '../../../../protocol/src/index.js';

/** In logical pixels: the most that a viewport's frame takes, and the least and the most that a scroll bar does. */
const FRAME = 3;
const BAR = { least: 12, most: 20 };

export const rightOf = ({ x, w }: Rect) => x + w;
export const bottomOf = ({ y, h }: Rect) => y + h;

/** The four largest parts of a rectangle that lie beside a hole. They overlap at the corners. */
function around(rect: Rect, hole: Rect): Rect[] {
  if (isEmpty(intersect(rect, hole))) return [rect];
  return [
    { ...rect, w: hole.x - rect.x },
    { ...rect, h: hole.y - rect.y },
    { ...rect, x: rightOf(hole), w: rightOf(rect) - rightOf(hole) },
    { ...rect, y: bottomOf(hole), h: bottomOf(rect) - bottomOf(hole) },
  ].filter((part) => !isEmpty(part));
}

const MOST_PARTS = 32;

/** The parts of some areas that no hole touches and that are at least `least` pixels each way, the largest first. */
export function freeParts(areas: Rect[], holes: readonly Rect[], least = 1): Rect[] {
  const best = (parts: Rect[]) =>
    parts
      .filter(({ w, h }) => w >= least && h >= least)
      .sort((a, b) => b.w * b.h - a.w * a.h)
      .slice(0, MOST_PARTS);
  return holes.reduce((parts, hole) => best(parts.flatMap((part) => around(part, hole))), best(areas));
}

/** Where a viewport shows an element: `whole` is without its scroll bars and headers, and `safe` without what may be there unlisted. */
export function viewOf(tree: Tree, viewport: Element, element: Element): { whole: Rect; safe: Rect } {
  const scale = tree.windowOf(viewport)?.scale ?? 1;
  const { rect } = viewport;
  const parent = tree.get(viewport.parent);
  const bars = [...tree.children(viewport), ...(parent ? tree.children(parent) : [])].filter(
    (each) => each.aria_role === 'scrollbar' && !isEmpty(intersect(each.rect, rect)),
  );
  const edges = bars.some((bar) => tree.isWithin(element, bar)) ? [] : bars.map((bar) => strip(bar.rect, rect));
  const [whole = rect] = freeParts([rect], [...edges, ...headerStrips(tree, element, rect, scale)]);

  const inset = Math.round(FRAME * scale);
  const safe = { x: rect.x + inset, y: rect.y + inset, w: rect.w - 2 * inset, h: rect.h - 2 * inset };
  if (bars.length === 0 && COLLECTIONS.has(viewport.aria_role)) {
    const items = tree.children(viewport).map((item) => item.rect);
    const isTall = hasState(viewport, 'virtual') || items.some((item) => bottomOf(item) > bottomOf(rect));
    const isWide = items.some((item) => rightOf(item) > rightOf(rect) - (isTall ? BAR.least * scale : 0));
    if (isTall) safe.w = rect.w - inset - Math.round(BAR.most * scale);
    if (isWide) safe.h = rect.h - inset - Math.round(BAR.most * scale);
  }
  const inside = intersect(safe, whole);
  return { whole, safe: isEmpty(inside) ? whole : inside };
}

/** A bar, drawn out to the whole length of the viewport. */
function strip(bar: Rect, view: Rect): Rect {
  return bar.h > bar.w ? { ...view, x: bar.x, w: bar.w } : { ...view, y: bar.y, h: bar.h };
}

/** Headers at the edge of a view stay there while the cells scroll under them. */
function headerStrips(tree: Tree, element: Element, view: Rect, scale: number): Rect[] {
  const line = [element, ...tree.ancestors(element)];
  const collection = line.slice(1).find(({ aria_role: role }) => COLLECTIONS.has(role));
  if (!collection) return [];
  const parts = tree.descendants(collection);
  const header = (role: AriaRole) =>
    line.some((each) => each.aria_role === role) || tree.children(element)[0]?.aria_role === role
      ? undefined
      : parts.find((each) => each.aria_role === role && !isEmpty(intersect(each.rect, view)))?.rect;
  const [top, left] = [header('columnheader'), header('rowheader')];
  const reach = 2 * FRAME * scale;
  return [
    top && top.y <= view.y + reach && { ...view, h: bottomOf(top) - view.y },
    left && left.x <= view.x + reach && { ...view, w: rightOf(left) - view.x },
  ].filter((each) => typeof each === 'object');
}

/** The element and those above it that are drawn on one surface, nearest first. What floats has a surface of its own. */
export function layersOf(tree: Tree, element: Element): Element[] {
  const line = [element, ...tree.ancestors(element)];
  const top = line.findIndex((each) => each.window || each.aria_role === 'dialog');
  const surface = top < 0 ? line : line.slice(0, top + 1);
  // A page lays out its content by rules of its own.
  return surface.slice(
    Math.max(
      0,
      surface.findLastIndex(({ aria_role: role }) => role === 'document'),
    ),
  );
}

/** The containers that cut the element off at their edges, in a toolkit where containers do. */
export function clippersOf(tree: Tree, element: Element): Element[] {
  const layers = layersOf(tree, element);
  const menu = layers.findIndex(({ aria_role: role }) => role === 'menu');
  // A scroll pane may draw a grid's headers above the box that holds the grid.
  const pane = element.aria_role === 'columnheader' ? layers.findIndex((each) => hasState(each, 'scrollable')) : 0;
  return layers
    .slice(Math.max(0, pane), menu < 0 ? undefined : menu)
    .filter((each) => each !== element && each.parent && CONTAINERS.has(each.aria_role) && !isEmpty(each.rect));
}
