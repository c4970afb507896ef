import { hasCode, imageSteps, type SashwrightError, stepsOfKind, type Tree } from '../../../protocol/src/index.js';
import { describeElement } from './describe-element.js';
import { Doubts } from './doubt.js';
import { placelessAnchor } from './find/anchors.js';
import { ImageSearch } from './image/search.js';
import { ListSearch } from './lists/search.js';
import { HandlerRounds } from './locator-handlers.js';
import { withPaintedValues } from './painted-values.js';
import { EXPIRED, NotYet } from './progress.js';
import type { Job } from './session.js';
import { withWords } from './word-search.js';

/** How long to wait for a sign of change before looking anyway, since not every change gives one. */
const LOOK_AGAIN_MS = [20, 50, 100, 250];
/** However short its timeout, a call gets one whole look. */
const FIRST_LOOK_GRACE_MS = 5000;
/** An app that has lost its windows may be on its way out. Only after this long is it taken to live without any. */
const WINDOWLESS_MS = 1000;

export type Attempt<T> = (tree: Tree) => T | NotYet | Promise<T | NotYet>;

export interface WaitOptions {
  /** Hands over frames with no window at once, and leaves the app's health to the attempt. */
  evenIfGone?: boolean;
}

/** Whether a scan failed because of the app's state, so that a later scan or the app's health will tell more. */
export function isMissedScan(error: unknown): error is SashwrightError {
  return hasCode(error, 'app_frozen', 'tree_unavailable', 'element_gone', 'app_exited');
}

function falseIfMissed(error: unknown): false {
  if (isMissedScan(error)) return false;
  throw error;
}

/**
 * The one waiting loop. It tries `attempt` on fresh frames, woken by changes, until it gives a result or the time is up.
 * A dead or frozen app never reaches the attempt, so nothing can pass on it.
 */
export async function until<T>(job: Job, attempt: Attempt<T>, options: WaitOptions = {}): Promise<T> {
  const { session, progress } = job;
  job.lists ??= new ListSearch(job);
  const { lists } = job;
  let last: NotYet | undefined;
  let windowlessSince: number | undefined;

  const shownAnchors = new Set<string>();
  const handlers = new HandlerRounds(job);
  const doubts = new Doubts(job);
  const isAction = progress.call.kind === 'action';
  // An action that has begun keeps its turn. Any other call may be waiting for what another is about to do.
  const keepsTurn = isAction && progress.hasActed && !options.evenIfGone;

  const look = async (round: number, after?: NotYet): Promise<Tree | NotYet> => {
    const patience = Math.min(LOOK_AGAIN_MS[round - 1] ?? 250, after?.more.withinMs ?? Infinity);
    let tree: Tree;
    try {
      const waiting = after && { wait: Math.max(1, Math.ceil(patience)), thorough: patience >= 250 };
      const recheck = session.connection.info.remote && session.lastTree && job.foresee?.(session.lastTree);
      const care = { ...waiting, doubt: doubts.next(), recheck };
      tree = await (isAction ? session.look(progress, care) : session.fresh(care));
    } catch (error) {
      if (!isMissedScan(error)) throw error;
      if (!options.evenIfGone) await session.process.checkAlive();
      return new NotYet(error.code, error.message.replace(/\.$/, ''));
    }
    progress.call.frame = tree.frame;
    if (tree.frame.windows.length > 0 || options.evenIfGone) {
      windowlessSince = undefined;
      return withWords(job, await withPaintedText(job, await withPictures(job, await withPaintedValues(job, tree))));
    }
    const { showing } = await session.process.checkAlive();
    windowlessSince ??= performance.now();
    if (showing && performance.now() - windowlessSince >= WINDOWLESS_MS) return tree;
    return new NotYet('window_not_found', 'the app shows no window');
  };

  const lookInTurn = async (round: number) => {
    const { activity } = session.context.inputLock;
    const graceMs = last ? 0 : FIRST_LOOK_GRACE_MS;
    const seen = await progress.race(look(round, last), graceMs);
    if (!isAction || seen === EXPIRED || seen instanceof NotYet) return seen;
    await progress.takeTurn();
    return activity === session.context.inputLock.activity ? seen : progress.race(look(round), graceMs);
  };

  for (let round = 0; ; round++) {
    const seen = await lookInTurn(round);
    if (seen === EXPIRED) {
      const silence = session.connection.silence?.();
      if (silence) throw progress.timedOut(new NotYet('connection_lost', silence));
      throw progress.timedOut(last ?? new NotYet('app_frozen', "the app's tree could not be read in time"));
    }
    const obstacle =
      seen instanceof NotYet
        ? seen
        : ((await handlers.clear(seen, last)) ?? (await showAnchor(job, seen, shownAnchors)));
    const result = seen instanceof NotYet ? seen : (obstacle ?? (await lists.attempt(seen, attempt)));
    if (!(result instanceof NotYet)) {
      if (await doubts.confirm().catch(falseIfMissed)) return result;
      last = undefined;
      continue;
    }
    if (!keepsTurn) progress.endTurn();
    last = result;
    progress.log(result.reason);
    if (progress.remainingMs() <= 0) throw progress.timedOut(result);
  }
}

async function withPictures(job: Job, tree: Tree): Promise<Tree> {
  if (job.selectors.every((selector) => imageSteps(selector).length === 0)) return tree;
  job.images ??= new ImageSearch(job);
  return job.images.addTo(tree, job.selectors);
}

async function withPaintedText(job: Job, tree: Tree): Promise<Tree> {
  if (job.selectors.every((selector) => stepsOfKind(selector, 'ocr').length === 0)) return tree;
  return (await import('./ocr/search.js')).addPaintedText(job, tree);
}

/** Scrolls, once, to a label or an anchor that gets a place only when it shows. */
async function showAnchor({ session, progress }: Job, tree: Tree, shown: Set<string>): Promise<NotYet | undefined> {
  const anchor = placelessAnchor(tree, progress.call.selector ?? []);
  if (!anchor || shown.has(anchor.id) || progress.call.params.scroll === 'none') return undefined;
  shown.add(anchor.id);
  await session.perform(progress, anchor, { kind: 'scrollIntoView' }).catch(falseIfMissed);
  return new NotYet('element_offscreen', `scrolling to ${describeElement(anchor)}`, { withinMs: 0 });
}

/** Waits for the attempt to succeed, but only until what it watches has stayed the same for `quietMs`. */
export async function untilSettled<T>(
  job: Job,
  quietMs: number,
  attempt: (tree: Tree) => T | NotYet,
): Promise<T | undefined> {
  let quiet = { reason: '', since: 0 };
  return until(job, (tree) => {
    const result = attempt(tree);
    if (!(result instanceof NotYet)) return result;
    if (result.reason !== quiet.reason) quiet = { reason: result.reason, since: performance.now() };
    const left = quiet.since + quietMs - performance.now();
    return left <= 0 ? undefined : new NotYet(result.code, result.reason, { ...result.more, withinMs: left });
  });
}
