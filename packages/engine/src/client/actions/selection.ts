// In some lists a click replaces the selection, and in others it toggles one item. No tree says which.
import { type Element, hasState, quote, SashwrightError, type Tree } from '../../../../protocol/src/index.js';
import type { ActionOptions } from '../options.js';
import { NotYet } from '../progress.js';
import type { Job } from '../session.js';
import { until, untilSettled } from '../waiting.js';
import { press } from './keys.js';
import { click } from './pointer.js';
import { byId, describeElement } from './target.js';
import { RESULT_MS } from './toggle.js';

/** How long an item may go on saying that it is selected after another has replaced it. */
const LAG_MS = 300;

export function isSelected(tree: Tree, item: Element): boolean {
  const current = tree.get(item.id);
  return current !== undefined && [current, ...tree.children(current)].some((each) => hasState(each, 'selected'));
}

function isSelectedNow(job: Job, item: Element): Promise<boolean> {
  return until(job, (tree) => isSelected(tree, item));
}

/** Clicks an item so that it ends up selected. With `adds`, what is selected already stays so. */
export async function selectItem(job: Job, item: Element, { force, adds }: ActionOptions & { adds: boolean }) {
  const wasOn = item.aria_role !== 'tab' && (await isSelectedNow(job, item));
  if (wasOn && adds) return;
  await click(job, byId(item), { force, modifiers: adds ? ['Control'] : [] });
  if (wasOn && !(await isSelectedNow(job, item))) await click(job, byId(item), { force });
}

/** Takes the options that were not chosen out of a list's selection, as far as they are realised. */
export async function deselectOthers(job: Job, list: Element, chosen: Element[], { force }: ActionOptions) {
  const ids = new Set(chosen.map(({ id }) => id));
  let others: Element[] = [];
  const isExact = (tree: Tree) => {
    const selected = tree.descendants(tree.get(list.id) ?? list).filter((each) => hasState(each, 'selected'));
    others = selected.filter(({ id, aria_role: role }) => role === 'option' && !ids.has(id));
    return others.length === 0 || new NotYet('value_mismatch', `${others.length} more options are selected`);
  };
  if (chosen[0]?.aria_role !== 'option' || (await untilSettled(job, LAG_MS, isExact))) return;
  for (const other of others) {
    await click(job, byId(other), { force, modifiers: ['Control'] });
    // A list that activates a row at a single click may leave deselecting to the keyboard.
    if (await isSelectedNow(job, other)) await press(job, undefined, 'Control+Space');
  }
  if (await untilSettled(job, RESULT_MS, isExact)) return;
  const names = others.map(({ name }) => quote(name)).join(', ');
  throw new SashwrightError('value_mismatch', `Could not deselect ${names} in ${describeElement(list)}.`);
}
