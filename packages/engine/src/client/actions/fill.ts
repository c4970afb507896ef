import { type Element, hasState, SashwrightError, type Tree } from '../../../../protocol/src/index.js';
import { checkText, type FillOptions } from '../options.js';
import { NotYet } from '../progress.js';
import type { Job } from '../session.js';
import { fillsMask } from '../values/masks.js';
import { untilSettled } from '../waiting.js';
import { fillCell } from './fill-cell.js';
import { fillPicker, type PickerOptions, SETTLE_MS } from './fill-picker.js';
import { focus, noteTypedText } from './keys.js';
import { stepSlider } from './step-slider.js';
import { announce, byId, describeElement, type Target, unusable, withElement } from './target.js';

/** Longer text is set at once where the app allows it. */
const LONGEST_TYPED = 200;

/** The element that holds the text: itself, or the one field inside a combo box or a spinner. */
export function fieldOf(tree: Tree, element: Element): Element {
  if (hasState(element, 'editable') || !['combobox', 'spinbutton'].includes(element.aria_role)) return element;
  return tree.descendants(element).find((each) => hasState(each, 'editable')) ?? element;
}

/**
 * Replaces a field's text, and reads it back. `by: 'value'` avoids the completion that typing would set off, where the
 * app allows it. `by: 'keys'` never sets the value.
 */
export async function fill(
  job: Job,
  target: Target,
  text: string,
  options: FillOptions & PickerOptions & { by?: 'value' | 'keys' } = {},
): Promise<void> {
  checkText(text, 'The value');
  const { session, progress } = job;
  if (options.secret) session.secrets.add(text);
  const wanted = text.replace(/\r\n?/g, '\n');
  const find = (element: Element, tree: Tree) => {
    const field = editable(tree, fieldOf(tree, element), options);
    return field instanceof NotYet ? field : { field, tree };
  };
  const { field, tree: seen } = await withElement(job, target, find, { search: true });
  if (field.aria_role === 'cell') {
    const fillEditor = (editor: Element) => fill(job, byId(editor), wanted, { ...options, leavesOpen: true });
    return fillCell(job, target, field, wanted, options, fillEditor);
  }
  const isSecret = noteTypedText(job, wanted, field, options);
  if (wanted.includes('\n') && !hasState(field, 'multiline')) {
    throw new SashwrightError(
      'bad_argument',
      `The text has a line break, and ${describeElement(field)} holds one line. To submit it, use press('Enter').`,
    );
  }

  if (await fillPicker(job, seen, field, wanted, options)) return;

  let received = field.value;
  const readBack = async () => {
    if (hasState(field, 'password')) return true;
    return untilSettled(job, SETTLE_MS, (tree) => {
      const now = tree.get(field.id);
      if (!now)
        return new NotYet('element_gone', `${describeElement(field)} went away before its value could be read back`);
      received = now.value;
      return (
        holds(now, wanted) ||
        fillsMask(field.value ?? '', wanted, now.value ?? '') ||
        new NotYet(
          'value_mismatch',
          `the field holds ${isSecret ? `${received?.length} characters` : JSON.stringify(received?.slice(-200))}`,
        )
      );
    });
  };
  const set = async () =>
    options.by !== 'keys' && session.perform(progress, field, { kind: 'setValue', value: wanted });

  const isRange = field.aria_role === 'slider';
  const { element, window } = isRange ? { element: field } : await focus(job, byId(field, target), options);
  if (element.id !== field.id) return fill(job, target, text, options);
  await announce(job, { element: field });
  // Typed, a tab would move the focus, and a line break could be indented or press the default button.
  const setsFirst = isRange || options.by === 'value' || /[\t\n]/.test(wanted) || wanted.length > LONGEST_TYPED;
  if (setsFirst && (await set())) {
    if (await readBack()) return;
  } else if (isRange) {
    await stepSlider(job, field, Number.parseFloat(wanted), options);
    if (await readBack()) return;
  } else {
    // A single-line field may ignore Control+A, while End and Shift+Home work in all.
    const selectAll =
      field.aria_role === 'textbox' && !hasState(field, 'multiline') ? ['End', 'Shift+Home'] : ['Control+a'];
    for (const keys of field.value === '' ? [] : selectAll)
      await session.send(progress, { action: 'press', keys, window });
    if (wanted) await session.send(progress, { action: 'type', text: wanted, window });
    else if (field.value !== '') await session.send(progress, { action: 'press', keys: 'Delete', window });
    if (await readBack()) return;
    // A field that stopped short has a limit, which setting its value could bypass. One that garbled the keys has none.
    if (!wanted.startsWith(received ?? '') && !setsFirst && !options.by) {
      progress.log('typing gave another text, so the value is set directly');
      if ((await set()) && (await readBack())) return;
    }
  }
  const show = (value: string | undefined) =>
    value === undefined
      ? 'no readable value'
      : isSecret
        ? `a secret of ${value.length} characters`
        : JSON.stringify(value);
  throw new SashwrightError(
    'value_mismatch',
    `The field did not take the text.\nExpected: ${show(wanted)}\nReceived: ${show(received)}`,
  );
}

function editable(tree: Tree, field: Element, { force }: FillOptions): Element | NotYet {
  const obstacle = unusable(tree, field, { mustBeEnabled: !force });
  if (obstacle || hasState(field, 'editable') || ['slider', 'cell'].includes(field.aria_role)) return obstacle ?? field;
  if (field.aria_role === 'textbox' || field.aria_role === 'spinbutton') {
    return force ? field : new NotYet('not_editable', `${describeElement(field)} is read-only`);
  }
  const advice =
    field.aria_role === 'combobox' ? 'Use selectOption.' : "Find the field with getByRole('textbox') or getByLabel.";
  throw new SashwrightError('not_editable', `Cannot fill ${describeElement(field)}, which takes no text. ${advice}`);
}

function holds(field: Element, wanted: string): boolean {
  const { value, aria_role: role } = field;
  if (value === undefined) return false;
  if (hasState(field, 'truncated')) return wanted.startsWith(value);
  const isNumber = (role === 'slider' || role === 'spinbutton') && wanted !== '' && value !== '';
  return value === wanted || (isNumber && Number(value) === Number(wanted));
}
