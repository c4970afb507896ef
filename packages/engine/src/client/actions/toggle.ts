import {
  type AriaRole,
  type Element,
  hasState,
  type Point,
  SashwrightError,
  sameRect,
  type Tree,
} from '../../../../protocol/src/index.js';
import { query } from '../find/query.js';
import type { ActionOptions, HoverOptions } from '../options.js';
import { NotYet } from '../progress.js';
import type { Job, Session } from '../session.js';
import { until, untilSettled } from '../waiting.js';
import { arrowOf, hasDropDown } from './drop-down.js';
import { focus, press } from './keys.js';
import { click, scrollIntoView } from './pointer.js';
import { announce, byId, describeElement, type Target, usable, withElement } from './target.js';

/** How long an app may take to show the result of a click. */
export const RESULT_MS = 2000;

const HOLDERS = new Set<AriaRole>(['row', 'cell', 'option', 'listitem', 'treeitem']);
/** Where the middle of an item's check box is, in logical pixels from the item's left edge. */
const BOX_X = 10;
/** And the middle of a group's title, from its top. */
const TITLE_Y = 9;

/** The element itself, or the one check box in a row, a cell or an item. */
function toggleOf(tree: Tree, element: Element): Element {
  if (!HOLDERS.has(element.aria_role)) return element;
  const isItem = (each: Element) => HOLDERS.has(each.aria_role) && each.aria_role !== 'cell';
  // The box of an item further down a tree is that item's.
  const isOwn = (box: Element) =>
    [box, ...tree.ancestors(box)].find((each) => each === element || isItem(each)) === element;
  const [box, another] = tree.descendants(element).filter((each) => hasState(each, 'checkable') && isOwn(each));
  return box && !another ? box : element;
}

/** Whether a cell is nothing but a check box, which a click would change. */
export function hasCheckBox(tree: Tree, cell: Element): boolean {
  return hasState(toggleOf(tree, cell), 'checkable') && /^(|true|false)$/i.test(tree.text(cell));
}

export function isChecked(element: Element, tree: Tree, session: Session): boolean {
  const toggle = toggleOf(tree, element);
  if (hasState(toggle, 'checked')) return true;
  const plainWhenOff = session.traitsOf(tree.windowOf(element)?.handle).plainWhenOff;
  if (hasState(toggle, 'checkable') || plainWhenOff?.includes(element.aria_role)) return false;
  throw new SashwrightError(
    'unsupported',
    `Cannot tell whether ${describeElement(element)} is checked: it is no check box, radio button or toggle.`,
  );
}

export async function setChecked(job: Job, target: Target, wanted: boolean, options: HoverOptions = {}): Promise<void> {
  const read = (found: Element, tree: Tree) => {
    const toggle = toggleOf(tree, found);
    const isOn = isChecked(found, tree, job.session);
    const state = hasState(toggle, 'mixed') ? 'mixed' : isOn ? 'checked' : 'unchecked';
    return { toggle, state, places: options.position ? [options.position] : placesOfBox(job.session, tree, toggle) };
  };
  const goal = wanted ? 'checked' : 'unchecked';
  let { toggle, state, places } = await withElement(job, target, read, { search: true });
  if (state === goal) return;
  if (!wanted && toggle.aria_role.endsWith('radio')) {
    throw new SashwrightError(
      'unsupported',
      `Cannot uncheck ${describeElement(toggle)}. Check another one of its group.`,
    );
  }
  // A box with three states may need a second click.
  for (let changes = 0; changes < 2 && places.length > 0; ) {
    const clicked = await click(job, byId(toggle), { ...options, position: places[0] });
    // A menu closes on the click, and takes the evidence with it.
    if (options.trial || toggle.aria_role.startsWith('menuitem')) return;
    const changed = await untilSettled(job, RESULT_MS, (tree) => {
      // Where the click changes the text of the row around it, it is still in its place but has a new id.
      const matches = typeof target === 'function' ? [] : query(tree, target);
      const found = tree.get(clicked.id) ?? matches.find((each) => sameRect(toggleOf(tree, each).rect, clicked.rect));
      const now = found && read(found, tree);
      return now && now.state !== state
        ? now
        : new NotYet('value_mismatch', now ? `it is still ${state}` : 'it is gone');
    });
    if (changed?.state === goal) return;
    if (changed) {
      ({ toggle, state } = changed);
      changes++;
    } else places = places.slice(1);
  }
  throw new SashwrightError(
    'value_mismatch',
    `Clicking ${describeElement(toggle)} did not ${wanted ? 'check' : 'uncheck'} it.`,
  );
}

/** Where to click, the likelier first. A box that is painted into an item is at its start, or alone in its middle. */
function placesOfBox(session: Session, tree: Tree, toggle: Element): (Point | undefined)[] {
  const scale = tree.windowOf(toggle)?.scale ?? 1;
  const { paintsBoxesAtStart: isAtStart, selectsBeforeToggling } = session.traitsOf(tree.windowOf(toggle)?.handle);
  const isItem = (each: Element) => hasState(each, 'selectable') || each.aria_role === 'cell';
  const held = tree.children(toggle);
  // A group may have the role of the check box in its title, which a theme puts at the start or in the middle.
  if (
    toggle.aria_role === 'checkbox' &&
    held.length > 0 &&
    held.every(({ rect }) => rect.y >= toggle.rect.y + 2 * TITLE_Y * scale)
  )
    return [BOX_X, toggle.rect.w / scale / 2].map((x) => ({ x, y: TITLE_Y }));
  if (!HOLDERS.has(toggle.aria_role) || toggle.rect.w <= BOX_X * scale) {
    const mayTakeTwo = selectsBeforeToggling && [toggle, ...tree.ancestors(toggle)].some(isItem);
    return mayTakeTwo ? [undefined, undefined] : [undefined];
  }
  const start = { x: BOX_X, y: toggle.rect.h / scale / 2 };
  // On an item that may have no box at all, a second click could open an editor.
  if (toggle.name && !hasState(toggle, 'checkable')) return [start];
  return toggle.name || isAtStart ? [start, undefined] : [undefined, start];
}

export async function setExpanded(
  job: Job,
  target: Target,
  wanted: boolean,
  options: ActionOptions = {},
): Promise<void> {
  const { element, tree } = await usable(job, target, options);
  const opensPopup = element.aria_role === 'combobox' || element.aria_role === 'menuitem';
  const tells = hasState(element, 'expanded') || hasState(element, 'collapsed');
  if (!tells && !opensPopup)
    throw new SashwrightError(
      'unsupported',
      `Cannot ${wanted ? 'expand' : 'collapse'} ${describeElement(element)}, which holds nothing to show.`,
    );
  const isDone = (now: typeof tree) => {
    const current = now.get(element.id);
    if (current && hasState(current, 'expanded')) return wanted;
    return (opensPopup && hasDropDown(now, current ?? element)) === wanted;
  };
  if (isDone(tree)) return;

  if (!opensPopup || wanted) await scrollIntoView(job, byId(element));
  await announce(job, { element });
  if (!(await job.session.perform(job.progress, element, { kind: wanted ? 'expand' : 'collapse' }))) {
    if (element.aria_role === 'treeitem') await toggleItem(job, element, wanted, options);
    else if (opensPopup && !wanted) await press(job, undefined, 'Escape');
    else await click(job, byId(element), { ...options, position: arrowOf(tree, element) });
  }
  await until(
    job,
    (now) =>
      isDone(now) ||
      new NotYet('value_mismatch', `${describeElement(element)} is not ${wanted ? 'expanded' : 'collapsed'} yet`),
  );
}

/** Arrow keys act on a tree's current item. One that will not become that, such as a mere heading, takes a double click. */
async function toggleItem(job: Job, item: Element, wanted: boolean, options: ActionOptions): Promise<void> {
  await focus(job, byId(item), options);
  const now = (await job.session.fresh()).get(item.id);
  if (now && hasState(now, 'expanded') === wanted) return;
  if (now && !hasState(now, 'selected') && !hasState(now, 'focused'))
    await click(job, byId(item), { ...options, clickCount: 2 });
  else await press(job, byId(item), wanted ? 'ArrowRight' : 'ArrowLeft');
}

/** Runs the element's default accessibility action. */
export async function invoke(job: Job, target: Target, options: ActionOptions = {}): Promise<void> {
  const { session, progress } = job;
  const { element, tree } = await usable(job, target, options);
  await announce(job, { element });
  let answer: boolean | undefined;
  const performed = session.perform(progress, element, { kind: 'invoke' }).then((done) => {
    answer = done;
  });
  // The call may not return until a modal that it opened has closed. A new window is proof enough that it ran.
  const known = new Set(tree.frame.windows.map((window) => window.handle));
  const opened = async () => {
    while (answer === undefined && progress.remainingMs() > 0) {
      if ((await session.process.windows()).some((window) => !known.has(window.handle) && window.kind !== 'tooltip'))
        return;
      await Promise.race([performed, session.fresh({ wait: 50 }).catch(() => {})]);
    }
    return performed;
  };
  await Promise.race([performed, opened()]);
  if (answer === false)
    throw new SashwrightError('unsupported', `The app offers no action on ${describeElement(element)}. Use click.`);
}
