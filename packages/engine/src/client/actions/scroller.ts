import { centre, type Element, intersect, isEmpty, type Point, type Tree } from '../../../../protocol/src/index.js';
import type { Job } from '../session.js';
import { openNextTab } from './tab-strip.js';
import { viewOf } from './view.js';
import { wheelSpot } from './wheel-spot.js';

/** A generous guess, so that the first turn of the wheel falls short and not long. */
const PIXELS_PER_NOTCH = 150;
const MOST_NOTCHES = 500;

/** Scrolls towards an element, a step for each look: by its accessibility action first, then by the wheel. */
export class Scroller {
  readonly #tried = new Set<string>();
  readonly #nudged = new Set<string>();
  #lastTurn: { distance: number; notches: number } | undefined;
  #pixelsPerNotch = PIXELS_PER_NOTCH;

  constructor(private readonly job: Job) {}

  /** For an element that shows only in part: its action, and at most one turn of the wheel. False once those are spent. */
  async nudge(tree: Tree, element: Element): Promise<boolean> {
    if (this.#nudged.has(element.id)) return false;
    const turn = this.#lastTurn;
    const isMoving = await this.step(tree, element, undefined);
    if (!isMoving || turn !== this.#lastTurn) this.#nudged.add(element.id);
    return isMoving;
  }

  /** `point` is the part of the element that has to show. False if no viewport hides it. */
  async step(tree: Tree, element: Element, point: Point | undefined): Promise<boolean> {
    const { session, progress } = this.job;
    if (!this.#tried.has(element.id)) {
      this.#tried.add(element.id);
      if (await session.perform(progress, element, { kind: 'scrollIntoView' })) return true;
    }
    if (isEmpty(element.rect)) return openNextTab(this.job, tree, element);
    if (session.stillness.remainingMs(element) > 0) return true;
    let { x, y } = point ?? centre(element.rect);
    for (const viewport of tree.viewports(element)) {
      const view = intersect(tree.showingRect(viewport), session.roomFor(tree.windowOf(element)));
      const { safe } = viewOf(tree, viewport, element);
      const down = beyond(y, safe.y, safe.h);
      const distance = down || beyond(x, safe.x, safe.w);
      if (isEmpty(view) || distance === 0) {
        // A viewport that is out of view has to show first, at the place where the element will come out.
        x -= beyond(x, safe.x, safe.w);
        y -= down;
        continue;
      }
      const axis = down ? 'dy' : 'dx';
      const at = wheelSpot(tree, viewport, view, axis);
      if (!at) return false;
      await this.#turn(at, axis, this.#notchesFor(distance), tree.windowOf(viewport)?.handle);
      return true;
    }
    return openNextTab(this.job, tree, element);
  }

  async #turn(at: Point, axis: 'dx' | 'dy', notches: number, window: string | undefined): Promise<void> {
    const { session, progress } = this.job;
    if (axis === 'dy' || !session.traitsOf(window).wheelsSidewaysWithShift)
      return session.send(progress, { action: 'scroll', at, [axis]: notches, window });
    await session.send(progress, { action: 'key', key: 'Shift', down: true, window });
    try {
      await session.send(progress, { action: 'scroll', at, dy: notches, window });
    } finally {
      await session.connection.command({ action: 'key', key: 'Shift', down: false, scope: session.process.scope });
    }
  }

  /** Learns from the last turn how far a notch goes here. */
  #notchesFor(distance: number): number {
    const measured = this.#lastTurn ? (this.#lastTurn.distance - distance) / this.#lastTurn.notches : 0;
    if (measured >= 1) this.#pixelsPerNotch = measured;
    const notches = Math.sign(distance) * Math.min(MOST_NOTCHES, Math.ceil(Math.abs(distance) / this.#pixelsPerNotch));
    this.#lastTurn = { distance, notches };
    return notches;
  }
}

/** How far a coordinate lies outside a span: negative before it, positive after it. */
function beyond(at: number, start: number, size: number): number {
  return at < start ? at - start : Math.max(0, at - (start + size - 1));
}
