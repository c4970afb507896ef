import { type Element, intersect, isEmpty, sameRect, Tree } from '../../../protocol/src/index.js';
import { query } from './find/query.js';
import { bringToFront } from './pixels.js';
import type { Job } from './session.js';

/**
 * Some combo boxes only paint their choice and their options. Those that a call is about, and the options of an open
 * list, get their values from the screen. One that does not show whole and uncovered stays without.
 */
export async function withPaintedValues(job: Job, tree: Tree): Promise<Tree> {
  const all = tree.elements.filter(({ attributes }) => attributes?.painted);
  if (all.length === 0) return tree;
  const meant = new Set(job.selectors.flatMap((selector) => query(tree, selector)).map(({ id }) => id));
  const parts = all.filter((part) => meant.has(part.parent ?? '') || tree.isInPopup(part));
  if (parts.length === 0) return tree;

  const { readArea } = await import('./ocr/reading.js');
  await bringToFront(job, tree.frame.windows);
  const { windows } = await job.session.connection.observe({ op: 'windows' });
  const values = new Map<string | undefined, string>();
  for (const part of parts) {
    const top = windows.find(({ minimized, rect }) => !minimized && !isEmpty(intersect(rect, part.rect)));
    const shows = top?.handle === tree.windowOf(part)?.handle && sameRect(tree.showingRect(part), part.rect);
    if (shows) values.set(part.parent, await readArea(job, part.rect));
  }
  const elements = tree.elements.map((element) => withValue(element, values.get(element.id)));
  return new Tree({ ...tree.frame, elements }, tree);
}

function withValue(element: Element, value: string | undefined): Element {
  if (value === undefined) return element;
  if (element.aria_role !== 'option') return { ...element, value };
  return { ...element, value, name: value, attributes: { ...element.attributes, namefrom: 'pixels' } };
}
