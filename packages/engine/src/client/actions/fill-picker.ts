import { type Element, SashwrightError, type Tree } from '../../../../protocol/src/index.js';
import type { ActionOptions } from '../options.js';
import { NotYet } from '../progress.js';
import type { Job } from '../session.js';
import {
  exists,
  hasShortYear,
  type Layout,
  layoutsOf,
  type Moment,
  momentOf,
  orderOf,
  parseMoment,
  type Section,
  showsMoment,
  withMoment,
} from '../values/dates.js';
import { isPlainNumber, readNumber, showsNumber } from '../values/numbers.js';
import { isPicker, learnOrder, readingsOf } from '../values/pickers.js';
import { until, untilSettled } from '../waiting.js';
import { focus } from './keys.js';
import { click } from './pointer.js';
import { announce, byId, describeElement } from './target.js';

/** How long a wrong value must stay the same before it is taken to be final. */
export const SETTLE_MS = 1000;
/** No month has this number, and every month has this day. */
const TELLING_DAY = 28;
/** No day has this number. */
const TELLING_YEAR = 2045;

export interface PickerOptions extends ActionOptions {
  /** The caller commits the text, as it does in a cell's editor. */
  leavesOpen?: boolean;
}

/**
 * Fills a spin box with a number or one of its words, or a date or time picker with a value as the web writes it,
 * whatever form the field shows it in. False, with nothing done, for any other field or text.
 */
export async function fillPicker(job: Job, tree: Tree, field: Element, text: string, options: PickerOptions) {
  if (!isPicker(tree, field)) return false;
  const picker = new Picker(job, field, options);
  const [moment, layouts] = [parseMoment(text), readingsOf(job.session, field)];
  const number = layouts.length === 0 ? numberIn(text, picker.shown) : undefined;
  if (moment && layouts.length > 0) await fillMoment(picker, layouts, moment, text);
  else if (number) await fillNumber(picker, number);
  else if (text && layouts.length === 0 && /^\D+$/.test(picker.shown)) await fillWord(picker, text);
  else return false;
  return true;
}

/** A plain number, from a text that is one or has the field's own unit. */
function numberIn(text: string, shown: string): string | undefined {
  if (isPlainNumber(text)) return text;
  const [given, own] = [readNumber(text), readNumber(shown)];
  return given && given.prefix === own?.prefix && given.suffix === own.suffix ? String(given.value) : undefined;
}

async function fillNumber(picker: Picker, text: string): Promise<void> {
  const { prefix = '', suffix = '', mark = '.' } = readNumber(picker.shown) ?? {};
  const number = text.replace('.', mark);
  await picker.replace(number);
  // Some boxes keep their unit out of the selection. The others may not take a number without it.
  if ((prefix || suffix) && picker.shown === number) await picker.replace(prefix + number + suffix);
  if (!(await picker.commit((shown) => showsNumber(shown, text)))) throw picker.mismatch(text);
}

async function fillWord(picker: Picker, text: string): Promise<void> {
  await picker.replace(text);
  if (!(await picker.commit((shown) => shown === text))) throw picker.mismatch(text);
}

async function fillMoment(picker: Picker, layouts: Layout[], wanted: Moment, text: string): Promise<void> {
  const { field, shown: original } = picker;
  if (!exists(wanted)) throw new SashwrightError('bad_argument', `There is no such date or time as ${text}.`);
  const fitting = layouts.filter((layout) => showsMoment(withMoment(layout, wanted), wanted));
  if (fitting.length === 0) {
    const shows = `${describeElement(field)}, which shows ${JSON.stringify(original)}`;
    throw new SashwrightError('bad_argument', `There is no place for all of ${text} in ${shows}.`);
  }
  const write = async (layout: Layout, moment: Moment) => {
    const isRight = (shown: string) =>
      layoutsOf(shown).some((now) => orderOf(now) === orderOf(layout) && showsMoment(now, moment));
    await picker.enter(withMoment(layout, moment), isRight);
    return picker.commit(isRight);
  };
  for (const layout of fitting) {
    const probe = wanted.day === undefined ? undefined : probeFor(fitting, wanted);
    if ((probe && !(await write(layout, probe))) || !(await write(layout, wanted))) continue;
    if (wanted.day !== undefined) learnOrder(picker.job.session, field, layout);
    return;
  }
  const failure = picker.mismatch(text);
  if (fitting[0] && picker.shown !== original) await write(fitting[0], {});
  throw failure;
}

/** A date that the picker takes in one order only, where the wanted one would not show which of these it has. */
function probeFor(layouts: Layout[], wanted: Moment): Moment | undefined {
  if (new Set(layouts.map(orderOf)).size < 2) return undefined;
  const placesOfYear = new Set(layouts.map((layout) => layout.findIndex(({ kind }) => kind === 'year')));
  if (layouts.some(hasShortYear) && placesOfYear.size > 1) return { ...wanted, day: TELLING_DAY, year: TELLING_YEAR };
  return (wanted.day ?? 0) > 12 ? undefined : { ...wanted, day: TELLING_DAY };
}

/** A field that parses its text, and shows the result in its own form. */
class Picker {
  shown: string;
  #window: string | undefined;

  constructor(
    readonly job: Job,
    readonly field: Element,
    private readonly options: PickerOptions,
  ) {
    this.shown = field.value ?? '';
  }

  async replace(text: string): Promise<void> {
    await this.#focus();
    await this.#press('Control+a');
    await this.#type(text);
    await until(this.job, (tree) => this.#read(tree));
  }

  async enter(layout: Layout, isRight: (shown: string) => boolean): Promise<void> {
    if (this.field.attributes?.sectioned) return this.#stepThrough(layout, isRight);
    await this.#focus();
    if (this.job.session.traitsOf(this.#window).jumpsBetweenSections) return this.#jumpThrough(layout);
    await this.replace(layout.map(({ text }) => text).join(''));
  }

  /** The day comes last, as it is cut short by the month that shows. */
  async #jumpThrough(layout: Layout): Promise<void> {
    const sections = [...layout.filter(({ kind }) => kind !== 'literal').entries()];
    const rank = ({ kind }: Section) => ['year', 'month'].indexOf(kind) + 1 || 3;
    for (const [place, { kind, text }] of sections.sort(([, a], [, b]) => rank(a) - rank(b))) {
      if (kind === 'weekday') continue;
      // A full section passes the caret on, so each is reached from the start. Only a jump selects it.
      const jumps = place > 0 ? Array(place).fill('Control+ArrowRight') : ['Control+ArrowRight', 'Control+ArrowLeft'];
      for (const keys of ['Home', ...jumps]) await this.#press(keys);
      await this.#type(text);
    }
  }

  async #stepThrough(layout: Layout, isRight: (shown: string) => boolean): Promise<void> {
    const { month } = momentOf(layout);
    const sections = layout.filter(({ kind }) => kind !== 'literal' && kind !== 'weekday');
    // A day is refused while the month is too short for it, so a second pass may be needed.
    for (let passes = 0; passes < 2 && !isRight(this.shown); passes++) {
      await click(this.job, byId(this.field), { force: this.options.force, position: { x: 6, y: 8 } });
      for (const { kind, text, names } of sections) {
        await this.#type(names ? String(month) : kind === 'meridiem' ? text.charAt(0) : text);
        await this.#press('ArrowRight');
      }
      await until(this.job, (tree) => this.#read(tree));
    }
  }

  /** The app gets the value when the focus leaves. Enter would do that too, but also press the default button. */
  async commit(isRight: (shown: string) => boolean): Promise<boolean> {
    const { job, options } = this;
    if (!options.leavesOpen && !this.field.attributes?.sectioned) {
      // Before the last section of a date, Tab only moves to the next.
      for (const keys of ['End', 'Tab']) await this.#press(keys);
      await focus(job, byId(this.field), options);
    }
    const isDone = await untilSettled(job, SETTLE_MS, (tree) => {
      const shown = this.#read(tree);
      if (shown instanceof NotYet) return shown;
      return isRight(shown) || new NotYet('value_mismatch', `the field shows ${JSON.stringify(shown)}`);
    });
    return isDone === true;
  }

  mismatch(text: string): SashwrightError {
    const [expected, received] = [text, this.shown].map((each) => JSON.stringify(each));
    return new SashwrightError(
      'value_mismatch',
      `The field did not take the value. It may be out of range.\nExpected: ${expected}\nReceived: ${received}`,
    );
  }

  async #focus(): Promise<void> {
    ({ window: this.#window } = await focus(this.job, byId(this.field), this.options));
    await announce(this.job, { element: this.field });
  }

  #read(tree: Tree): string | NotYet {
    const now = tree.get(this.field.id);
    if (!now) return new NotYet('element_gone', `${describeElement(this.field)} went away`);
    this.shown = now.value ?? '';
    return this.shown;
  }

  #press(keys: string): Promise<void> {
    return this.job.session.send(this.job.progress, { action: 'press', keys, window: this.#window });
  }

  #type(text: string): Promise<void> {
    return this.job.session.send(this.job.progress, { action: 'type', text, window: this.#window });
  }
}
