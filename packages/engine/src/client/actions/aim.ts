import {
  centre,
  contains,
  type Element,
  hasCode,
  hasState,
  ITEMS,
  intersect,
  isEmpty,
  isFramed,
  ownName,
  type Point,
  type Rect,
  SashwrightError,
  sameRect,
  type Tree,
} from '../../../../protocol/src/index.js';
import type { HoverOptions } from '../options.js';
import { NotYet } from '../progress.js';
import type { Foreseen, Job } from '../session.js';
import { activePart } from './active-part.js';
import { Scroller } from './scroller.js';
import { fullStripOf } from './tab-strip.js';
import { describeElement, findStrictly, type Target, unusable, withElement } from './target.js';
import { type Aim, Uncovering } from './uncover.js';
import { clippersOf, viewOf } from './view.js';
import { moveOntoScreen } from './window-move.js';

export type { Aim };

/** Less than this much of an element, at the edge of a viewport, may be under the frame. */
const LEAST_PIXELS = 3;

export interface AimOptions extends Pick<HoverOptions, 'position' | 'force' | 'scroll' | 'trial'> {
  /** False where no button is going to be pressed. */
  mustBeEnabled?: boolean;
  /** True where the pointer is not going to go there. */
  mayBeCovered?: boolean;
}

/**
 * Waits until the target is showing, enabled, scrolled into view, still and uncovered, and then calls `act`. A refusal
 * by the actuator, which has then sent nothing, counts as one more reason to wait.
 */
export function aimed<T>(
  job: Job,
  target: Target,
  options: AimOptions,
  act: (aim: Aim) => Promise<T | NotYet>,
): Promise<T> {
  const scroller = new Scroller(job);
  const approach = { isDue: options.mustBeEnabled !== false };
  const uncovering = options.mayBeCovered
    ? undefined
    : new Uncovering(job, { isFixed: Boolean(options.position), presses: approach.isDue, isTrial: options.trial });
  if (!options.force) job.foresee = (tree) => foresee(tree, target);
  return withElement(
    job,
    target,
    async (element, tree) => {
      try {
        const obstacle = unusable(tree, element, { mustBeEnabled: !options.force && options.mustBeEnabled !== false });
        const aim = obstacle ?? (await bringIntoView(job, tree, element, options, scroller));
        if (aim instanceof NotYet) return aim;
        const last = options.force ? aim : await settle(job, tree, aim, approach, uncovering);
        return last instanceof NotYet ? last : await act(last);
      } catch (error) {
        if (!hasCode(error, 'element_covered', 'element_gone', 'blocked_by_modal', 'window_not_found', 'app_frozen'))
          throw error;
        return new NotYet(error.code, error.message.replace(/\.$/, ''));
      }
    },
    { search: options.scroll !== 'none' },
  ).finally(() => {
    job.foresee = undefined;
  });
}

function foresee(tree: Tree, target: Target): Foreseen | undefined {
  try {
    const found = typeof target === 'function' ? undefined : findStrictly(tree, target);
    return found && { id: found.id, point: centre(tree.showingRect(found)) };
  } catch (error) {
    // What is ambiguous in an old tree need not be in the next.
    if (error instanceof SashwrightError) return undefined;
    throw error;
  }
}

async function bringIntoView(
  job: Job,
  tree: Tree,
  element: Element,
  { position, scroll, force }: AimOptions,
  scroller: Scroller,
): Promise<Aim | NotYet> {
  const { session, progress } = job;
  const window = tree.windowOf(element);
  if (window?.minimized) {
    await session.send(progress, { action: 'window', window: window.handle, change: { kind: 'activate' } });
    return new NotYet('element_offscreen', 'restoring the minimised window');
  }
  const views = tree.viewports(element).map((viewport) => viewOf(tree, viewport, element));
  const clippers = !force && session.traitsOf(window?.handle).clipsChildren ? clippersOf(tree, element) : [];
  const strip = fullStripOf(tree, element)?.room ?? [];
  const edges = [...views.map(({ whole }) => whole), ...clippers.map(({ rect }) => rect)].concat(strip);
  const inWindow = edges.reduce(intersect, tree.showingRect(element));
  const outline = intersect(inWindow, session.roomFor(window));
  const safe = views.map((view) => view.safe).reduce(intersect, outline);
  const active = (area: Rect) => activePart(element, area, window?.scale ?? 1);
  const showing = position ? outline : active(isEmpty(safe) ? outline : safe);
  const point = position
    ? pointIn(element, position, window?.scale ?? 1)
    : centre(isEmpty(safe) ? active(outline) : aimIn(active(outline), showing));
  const isThin = (side: 'w' | 'h') => isEmpty(safe) && outline[side] < Math.min(LEAST_PIXELS, element.rect[side]);
  const shows =
    !hasState(element, 'offscreen') && contains(showing, point) && (position || !(isThin('w') || isThin('h')));
  const scrolling = new NotYet('element_offscreen', `scrolling ${describeElement(element)} into view`, {
    withinMs: 50,
  });
  if (shows) {
    // The edge of a half-hidden element may lie under a scroll bar, so it gets one chance to come out whole.
    const room = views[0]?.safe;
    const isSliver = (side: 'w' | 'h') => room && safe[side] * 2 < Math.min(element.rect[side], room[side]);
    const isComing =
      !position && scroll !== 'none' && (isSliver('w') || isSliver('h')) && (await scroller.nudge(tree, element));
    return isComing ? scrolling : { element, point, showing, window: window?.handle };
  }
  if (scroll === 'none') return new NotYet('element_offscreen', `${describeElement(element)} is out of view`);

  const wanted = position ? intersect(inWindow, { ...point, w: 1, h: 1 }) : { ...centre(inWindow), w: 1, h: 1 };
  const isOnlyOffScreen = window && !isEmpty(inWindow) && !hasState(element, 'offscreen');
  if (isOnlyOffScreen && ((await moveOntoScreen(job, window, inWindow)) || (await moveOntoScreen(job, window, wanted))))
    return new NotYet('element_offscreen', `moving the window until ${describeElement(element)} is on the screen`);

  if (await scroller.step(tree, element, position && point)) return scrolling;
  const clipper = clippers.find(({ rect }) => !contains(rect, position ? point : centre(element.rect)));
  if (clipper && !isEmpty(element.rect))
    return new NotYet(
      'element_offscreen',
      `${describeElement(element)} is cut off by ${clipper.name ? describeElement(clipper) : 'a container around it'}`,
    );
  const cause = isEmpty(element.rect) ? 'has no place on the screen' : 'is outside what its window shows on the screen';
  return new NotYet('element_offscreen', `${describeElement(element)} ${cause}`);
}

/** The middle of all that shows, unless that is too near a viewport's edge. */
function aimIn(outline: Rect, safe: Rect): Rect {
  return contains(safe, centre(outline)) ? outline : safe;
}

function pointIn(element: Element, position: Point, scale: number): Point {
  const point = {
    x: element.rect.x + Math.floor(position.x * scale),
    y: element.rect.y + Math.floor(position.y * scale),
  };
  if (isEmpty(element.rect) || contains(element.rect, point)) return point;
  const size = `${element.rect.w / scale}×${element.rect.h / scale}`;
  throw new SashwrightError(
    'bad_argument',
    `The position ${position.x}, ${position.y} is outside ${describeElement(element)}, which is ${size}.`,
  );
}

/** The last look before input, at the element itself: lists recycle their rows, and things move. */
async function settle(
  { session, progress }: Job,
  tree: Tree,
  inView: Aim,
  approach: { isDue: boolean },
  uncovering: Uncovering | undefined,
): Promise<Aim | NotYet> {
  const { element } = inView;
  const shown = describeElement(element);
  const isPicture = tree.isPicture(element);
  const withinMs = (isPicture ? session.pictureStillness : session.stillness).remainingMs(element);
  if (withinMs > 0) return new NotYet('element_moving', `waiting for ${shown} to be still`, { withinMs });
  if (isPicture) {
    // What lies over an editor lies over its words.
    const holder = tree.get(element.parent);
    const free = holder && (await uncovering?.byTree(tree, { ...inView, element: holder }));
    return free instanceof NotYet ? free : { ...inView, ...free, element };
  }
  const free = (await uncovering?.byTree(tree, inView)) ?? inView;
  if (free instanceof NotYet) return free;
  const now = await session.recheck(element, free.point);
  if (
    !now ||
    now.type !== element.type ||
    !now.name.startsWith(ownName(element)) ||
    (now.name !== ownName(element) && !hasState(element, 'truncated'))
  ) {
    return new NotYet('element_gone', `${shown} has just changed`);
  }
  if (!sameRect(now.rect, element.rect)) return new NotYet('element_moving', `waiting for ${shown} to be still`);
  if (element.is_enabled && !now.enabled) return new NotYet('element_disabled', `element is disabled: ${shown}`);
  const aim = (await uncovering?.byHitTest(tree, free, now.coveredBy)) ?? free;
  if (aim instanceof NotYet) return aim;

  // Apps refresh when their window is raised, and lists when the pointer enters. That has to come before the last look.
  const window = tree.windowOf(element);
  const isBehind = window && isFramed(window) && (now.foreground ?? window.handle) !== window.handle;
  const isInItem = [element, ...tree.ancestors(element)].some((each) => ITEMS.has(each.aria_role));
  if (!approach.isDue || !(isBehind || isInItem)) return aim;
  await session.send(progress, { action: 'move', ...aim.point, window: window?.handle });
  approach.isDue = false;
  return new NotYet('element_moving', `moving the pointer to ${shown}`, { withinMs: 0 });
}
