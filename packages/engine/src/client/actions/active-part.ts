import { type Element, hasState, intersect, isEmpty, type Rect } from '../../../../protocol/src/index.js';

const WIDE_PIXELS = 100;
const ARROW_PIXELS = 16;
/** The most that a spin box's two buttons take of its width, in its own heights. */
const STEPPERS = 2.5;

/** Of an area of an element, the part where a click means the element itself. All of it, if that part is elsewhere. */
export function activePart(element: Element, area: Rect, scale: number): Rect {
  const part = intersect(area, { ...element.rect, ...activeSize(element, scale) });
  return isEmpty(part) ? area : part;
}

function activeSize(element: Element, scale: number): Partial<Rect> {
  const { w, h } = element.rect;
  // The middle of a narrow spin box lies on a button, which would change its value.
  if (element.aria_role === 'spinbutton' && hasState(element, 'editable') && w > 2 * h)
    return { w: Math.round(Math.max(w / 4, w - STEPPERS * h)) };
  // An expander is as wide as its box and takes in what it unfolds, but only its arrow and title take a click.
  const unfolds = element.aria_role === 'button' && (hasState(element, 'expanded') || hasState(element, 'collapsed'));
  return unfolds && w > WIDE_PIXELS * scale ? { w: ARROW_PIXELS * scale, h: ARROW_PIXELS * scale } : {};
}
