import { Variant } from 'dbus-native';
import type { Rect } from '../../../../../protocol/src/index.js';
import type { Application } from './application.js';
import { Element, isPlaced, Part } from './element.js';
import { Component, Value } from './queries.js';
import { scrollBarsOf } from './viewports.js';

const SCROLL_ANYWHERE = 6;
/** Bounds the search for an element that has no position until it is in view. */
const MAX_STEPS = 2000;

type Axis = 'horizontal' | 'vertical';

/** One scroll bar's position, in the toolkit's units. */
export class ScrollBar {
  readonly min: number;
  readonly max: number;
  now: number;
  readonly #app: Application;
  readonly #pane: Element;
  readonly #range: { path: string };

  private constructor(
    app: Application,
    pane: Element,
    range: { path: string },
    [now = 0, min = 0, max = 0]: (number | undefined)[],
  ) {
    this.#app = app;
    this.#pane = pane;
    this.#range = range;
    [this.now, this.min, this.max] = [now, min, max];
  }

  /** Undefined if the pane cannot be scrolled that way. */
  static async of(app: Application, pane: Element, axis: Axis): Promise<ScrollBar | undefined> {
    if (app.toolkit.ignoresValues) return undefined;
    const bar = scrollBarsOf(pane, app.toolkit).find((candidate) => axisOf(candidate) === axis);
    const range = bar && (await (app.toolkit.rangeOf?.(app, bar) ?? bar));
    if (!range) return undefined;
    const values = await Promise.all(
      [Value.current, Value.minimum, Value.maximum].map((query) => app.ask(range, query)),
    );
    const found = new ScrollBar(app, pane, range, values);
    return found.max > found.min ? found : undefined;
  }

  /** False if the bar stayed where it was. */
  async moveTo(value: number): Promise<boolean> {
    const before = this.now;
    const target = new Variant('d', Math.max(this.min, Math.min(this.max, Math.round(value))));
    const [, now] = await Promise.all([
      this.#app.ask(this.#range, Value.set, target),
      this.#app.ask(this.#range, Value.current),
    ]);
    this.#pane.markSubtree(Part.states | Part.rect | Part.rows | Part.content);
    this.now = now ?? before;
    return this.now !== before;
  }
}

export function scrollPanesAround(app: Application, element: Element): Element[] {
  const panes: Element[] = [];
  for (let above = element.parent; above; above = above.parent) {
    if (scrollBarsOf(above, app.toolkit).length > 0) panes.push(above);
  }
  return panes;
}

export function paneOf(container: Element): Element | undefined {
  return container.closest(({ role }) => role.native === 'scroll pane');
}

export function extentsOf(app: Application, target: { path: string }): Promise<Rect | undefined> {
  const corrected = target instanceof Element ? app.toolkit.readExtents?.(app, target) : undefined;
  return corrected ?? app.ask(target, Component.extents, app.coordinates);
}

/** False if the toolkit gives no way to scroll there. */
export async function scrollIntoView(app: Application, element: Element): Promise<boolean> {
  const { scrollTo, scrollsInOnePass } = app.toolkit;
  const done = scrollTo
    ? await scrollTo(app, element)
    : (await app.ask(element, Component.scrollTo, SCROLL_ANYWHERE)) || undefined;
  if (done !== undefined) return done;
  const panes = scrollPanesAround(app, element);
  // From the outside in, since GTK 3 places nothing that is inside a pane out of view. Then out again to adjust.
  const targets = panes.map((pane, index): [Element, Element] => [pane, panes[index - 1] ?? element]).reverse();
  for (const [pane, target] of targets) if (!(await scrollPane(app, pane, target))) return false;
  for (const pane of panes.slice(1)) if (!scrollsInOnePass) await scrollPane(app, pane, element);
  return panes.length > 0;
}

/** Scrolls one pane until the target is in it, as far as it fits. */
export async function scrollPane(app: Application, pane: Element, target: { path: string }): Promise<boolean> {
  const [across, down, view, extents] = await Promise.all([
    ScrollBar.of(app, pane, 'horizontal'),
    ScrollBar.of(app, pane, 'vertical'),
    viewOfPane(app, pane),
    extentsOf(app, target),
  ]);
  if (!isPlaced(view)) return false;
  const rect = isPlaced(extents) ? extents : await search(app, target, view, across, down);
  if (!rect) return false;
  const moves = [
    { bar: across, by: overhang(rect.x, rect.w, view.x, view.w) },
    { bar: down, by: overhang(rect.y, rect.h, view.y, view.h) },
  ];
  for (const { bar, by } of moves) if (by !== 0) await bar?.moveTo(bar.now + by);
  return true;
}

/** The part of a pane that its content shows in, without scroll bars and column headers. */
export async function viewOfPane(app: Application, pane: Element): Promise<Rect | undefined> {
  const content = pane.children[0];
  const inner = content && content.role.role !== 'scrollbar' ? await extentsOf(app, content) : undefined;
  const view = isPlaced(inner) ? inner : await extentsOf(app, pane);
  const headers = content?.window?.headers ?? (content && app.toolkit.headersIn?.(content)) ?? [];
  const header = headers.find((each) => each?.shown && (each.role.type === 'HeaderItem' || each.role.role === 'row'));
  const covered = header?.rect?.h ?? 0;
  return view && { ...view, y: view.y + covered, h: view.h - covered };
}

/** GTK 3 gives no position for what is out of view, so the pane is paged through until the target has one. */
async function search(app: Application, target: { path: string }, view: Rect, across?: ScrollBar, down?: ScrollBar) {
  const [startX, startY] = [across?.now ?? 0, down?.now ?? 0];
  let steps = 0;
  for (const x of stops(across, view.w)) {
    await across?.moveTo(x);
    for (const y of stops(down, view.h)) {
      if (++steps > MAX_STEPS) break;
      const [, rect] = await Promise.all([down?.moveTo(y), extentsOf(app, target)]);
      if (isPlaced(rect)) return rect;
    }
  }
  await Promise.all([across?.moveTo(startX), down?.moveTo(startY)]);
  return undefined;
}

/** Positions a page apart that cover a bar's range, the nearest first. */
function stops(bar: ScrollBar | undefined, page: number): number[] {
  if (!bar) return [0];
  const { now, min, max } = bar;
  const found = [now];
  for (
    let away = page;
    (now + away - page < max || now - away + page > min) && found.length < MAX_STEPS;
    away += page
  ) {
    if (now + away - page < max) found.push(now + away);
    if (now - away + page > min) found.push(now - away);
  }
  return found;
}

/** How far a view has to move along one axis to take in a span. One that is too long need only fill the view. */
export function overhang(start: number, length: number, viewStart: number, viewLength: number): number {
  const [before, after] = [start - viewStart, start + length - (viewStart + viewLength)];
  if (before < 0 && after < 0) return Math.max(before, after);
  if (before > 0 && after > 0) return Math.min(before, after);
  return 0;
}

function axisOf({ states, rect }: Element): Axis {
  if (states.has('horizontal') || states.has('vertical')) return states.has('vertical') ? 'vertical' : 'horizontal';
  return rect && rect.w > rect.h ? 'horizontal' : 'vertical';
}
