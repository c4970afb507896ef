import {
  type AriaRole,
  COLLECTIONS,
  describeMatch,
  type Element,
  ITEMS,
  MENU_ITEMS,
  matcher,
  quote,
  SashwrightError,
  type Selector,
  type Tree,
  tidy,
  toTextMatch,
} from '../../../../protocol/src/index.js';
import { gapIn, isMisleading } from '../lists/gaps.js';
import { isVirtual, rowsOf } from '../lists/rows.js';
import type { ActionOptions } from '../options.js';
import { NotYet } from '../progress.js';
import type { Job } from '../session.js';
import { untilSettled } from '../waiting.js';
import { fieldOf } from './fill.js';
import { click } from './pointer.js';
import { selectInCell } from './select-cell.js';
import { deselectOthers, isSelected, selectItem } from './selection.js';
import { byId, describeElement, type Target, usable, withElement } from './target.js';
import { RESULT_MS, setExpanded } from './toggle.js';

/** An option's label, or its place from 0. An option has no value but its label. */
export type OptionChoice = string | RegExp | { label: string | RegExp } | { value: string } | { index: number };

const OPTIONS = new Set<AriaRole>([...ITEMS, ...MENU_ITEMS, 'tab']);
const LISTED = 20;

/** A combo box's list is a popup, which not every toolkit puts under the box. */
function itemsOf(tree: Tree, owner: Element): Element[] {
  const candidates =
    owner.aria_role === 'combobox' ? tree.elements.filter((each) => tree.isInPopup(each)) : tree.descendants(owner);
  return candidates.filter((element) => OPTIONS.has(element.aria_role));
}

function reading(choice: OptionChoice): {
  index?: number;
  shown: string;
  is(label: string): boolean;
} {
  if (typeof choice === 'object' && choice !== null && 'index' in choice)
    return { index: choice.index, shown: `number ${choice.index}`, is: () => false };
  const isNamed = typeof choice === 'object' && choice !== null && ('label' in choice || 'value' in choice);
  const label = isNamed ? ('label' in choice ? choice.label : choice.value) : choice;
  const match = toTextMatch(label);
  return { shown: describeMatch(match), is: matcher(match, 'whole') };
}

/** Waits for the option, searching a virtual list's other rows too. */
function findItem(job: Job, owner: Element, choice: OptionChoice): Promise<{ item: Element; label: string }> {
  const { index, shown, is } = reading(choice);
  const pick = (tree: Tree) => {
    const items = itemsOf(tree, tree.get(owner.id) ?? owner);
    const list = items[0] ? tree.ancestors(items[0]).find(isVirtual) : tree.get(owner.id);
    const role = (list && rowsOf(tree, list)[0]?.head.aria_role) ?? 'option';
    // Headers count as a row, here as in the selector.
    const place: Selector = index === undefined ? [] : [{ kind: 'nth', index }];
    const selector: Selector = [{ kind: 'id', id: list?.id ?? '' }, { kind: 'role', role }, ...place];
    const item = index === undefined ? items.find((each) => is(tree.text(each))) : items[index];
    if (item && !isMisleading(tree, selector)) return item;
    const details = () =>
      `Options:\n${items
        .slice(0, LISTED)
        .map((each) => `  ${quote(tidy(tree.text(each)))}`)
        .join('\n')}`;
    const reason = `${describeElement(owner)} has no option ${shown}`;
    return new NotYet('element_not_found', reason, { details, gap: gapIn(tree, selector) });
  };
  return withElement(job, pick, (item, tree) => ({ item, label: tidy(tree.text(item)) }), { search: true });
}

/** Chooses in a combo box, a list, a tree or a row of tabs, and reads the choice back. Returns the labels. */
export async function selectOption(
  job: Job,
  target: Target,
  choices: OptionChoice[],
  options: ActionOptions = {},
): Promise<string[]> {
  const { element: owner, tree } = await usable(job, target, options);
  const isCell = owner.aria_role === 'cell';
  const isCombo = isCell || owner.aria_role === 'combobox';
  const [first] = choices;
  if (first === undefined || (isCombo && choices.length > 1)) {
    throw new SashwrightError(
      'bad_argument',
      `Give ${isCombo ? 'one option' : 'at least one option'} for ${describeElement(owner)}.`,
    );
  }
  if (!isCombo && owner.aria_role !== 'tablist' && !COLLECTIONS.has(owner.aria_role)) {
    throw new SashwrightError(
      'unsupported',
      `Cannot choose in ${describeElement(owner)}: it is no combo box, list, tree or row of tabs.`,
    );
  }
  if (isCell) return [await selectInCell(job, owner, options, (list) => findItem(job, list, first))];
  const chosenIn = (now: Tree) => {
    const box = now.get(owner.id);
    return box ? tidy(box.value ?? fieldOf(now, box).value ?? '') : '';
  };
  if (isCombo && reading(first).is(chosenIn(tree))) return [chosenIn(tree)];
  if (isCombo) await setExpanded(job, byId(owner), true, options);

  const chosen: Element[] = [];
  const labels: string[] = [];
  for (const choice of choices) {
    const { item, label } = await findItem(job, owner, choice);
    if (isCombo) await click(job, byId(item), { force: options.force });
    else await selectItem(job, item, { force: options.force, adds: chosen.length > 0 });
    chosen.push(item);
    labels.push(label);
    const isChosen = (now: Tree) =>
      isCombo ? chosenIn(now) === label && itemsOf(now, owner).length === 0 : isSelected(now, item);
    if (
      !(await untilSettled(
        job,
        RESULT_MS,
        (now) => isChosen(now) || new NotYet('value_mismatch', `${quote(label)} is not selected yet`),
      ))
    ) {
      throw new SashwrightError(
        'value_mismatch',
        `Clicking ${quote(label)} did not select it in ${describeElement(owner)}.`,
      );
    }
  }
  if (!isCombo) await deselectOthers(job, owner, chosen, options);
  return labels;
}
