import type { Rect } from '../../../../../protocol/src/index.js';
import { type Element, isPlaced } from '../atspi/element.js';
import { Component, Hyperlink, Text, Value } from '../atspi/queries.js';
import type { App } from './toolkit.js';

/** A child that is this much smaller than its parent is taken to fill it, but for its margins. */
const MARGINS = 24;

/** The words of each link, which has no name. */
const linkTexts = new WeakMap<Element, string>();

export function linkText(element: Element): string | undefined {
  return linkTexts.get(element);
}

/** An icon view's items have the role of a picture, and their captions as their text. */
export function isIconItem({ role, states }: Element): boolean {
  return role.native === 'icon' && states.has('selectable');
}

/** Finds the place of what GTK 3 gives none for, though it shows. */
export async function readExtents(app: App, element: Element): Promise<Rect | undefined> {
  const { parent, role } = element;
  if (role.role === 'link' && parent?.role.native === 'label') return readLink(app, element, parent);
  const rect = await app.ask(element, Component.extents, app.coordinates);
  if (isPlaced(rect) && isIconItem(element)) return scrolled(app, element, rect);
  if (!rect || rect.w <= 1 || rect.h <= 1 || isPlaced({ ...rect })) return rect;

  // Inside an event box, GTK compares a widget's place in the box with the scroll position, and finds it out of view.
  const box = parent?.closest(({ states }) => states.has('showing'));
  if (!parent || box?.role.native !== 'panel') return rect;
  if (parent.children.length === 1) {
    const room = await readExtents(app, parent);
    const fills = (side: 'w' | 'h') => room && room[side] >= rect[side] && room[side] - rect[side] <= MARGINS;
    if (isPlaced(room) && fills('w') && fills('h'))
      return { ...rect, x: room.x + ((room.w - rect.w) >> 1), y: room.y + ((room.h - rect.h) >> 1) };
  }
  if (role.native !== 'label') return rect;
  const words = await app.ask(element, Text.extents, 0, (await app.ask(element, Text.length)) ?? 0, app.coordinates);
  return isPlaced(words) ? words : rect;
}

/** An icon gives the place that it would have if its view were not scrolled. */
async function scrolled(app: App, icon: Element, rect: Rect): Promise<Rect> {
  const bars = icon.parent?.parent?.children.filter(({ role }) => role.role === 'scrollbar');
  const offset = async (way: 'horizontal' | 'vertical') => {
    const bar = bars?.find(({ states }) => states.has(way));
    return Math.round((bar && (await app.ask(bar, Value.current))) ?? 0);
  };
  const [dx, dy] = await Promise.all([offset('horizontal'), offset('vertical')]);
  return { ...rect, x: rect.x - dx, y: rect.y - dy };
}

/** The part of a link that is on its first line. */
async function readLink(app: App, link: Element, label: Element): Promise<Rect | undefined> {
  const [start = 0, end = 0, text = ''] = await Promise.all([
    app.ask(link, Hyperlink.start),
    app.ask(link, Hyperlink.end),
    app.ask(label, Text.slice, 0, -1),
  ]);
  // A link counts in bytes, and its label in characters.
  const bytes = Buffer.from(text);
  const [from = 0, to = 0] = [start, end].map((offset) => [...bytes.toString('utf8', 0, offset)].length);
  linkTexts.set(link, bytes.toString('utf8', start, end));
  const [whole, first] = await Promise.all(
    [to, from + 1].map((until) => app.ask(label, Text.extents, from, until, app.coordinates)),
  );
  return whole && first && whole.h > first.h * 1.5 ? { ...first, w: whole.x + whole.w - first.x } : whole;
}
