import { type Element, SashwrightError, Tree, wantedText } from '../../../../protocol/src/index.js';
import type { Job } from '../session.js';
import type { Gap } from './rows.js';
import { columnOf, isInView, isWide, placeOf, type Row, rowCountOf, rowsAmong, rowsOf, wordingOf } from './rows.js';
import type { ListView } from './scrolling.js';
import { sieveFor } from './sieve.js';
import { Unrealised } from './unrealised.js';
import { type Coverage, type ListContents, UNREAD } from './whole-tree.js';

/** A list with no more cells than this is read for a locator that does not ask for its rows. */
const MODEST_CELLS = 4000;
/** The same for a list that has to be paged through, in pages. */
const MODEST_PAGES = 10;
const MOST_CELLS = 1_000_000;
const MOST_LOOKS = 5;
const FIRST_CELLS = 64;
const BATCH_CELLS = 2000;
/** How long an app gets to load more rows once the last one shows. */
const LOAD_MS = 150;
/** No list loads this many rows at a time, so there is no need to wheel to its end and see. */
const MOST_LOADED_AT_ONCE = 10_000;

/** One call's reading of one virtual list: by number where the toolkit allows, and page by page where not. */
export class ListReading implements ListContents {
  readonly rows = new Map<number, Row>();
  coverage: Coverage = { ...UNREAD };
  /** As the list last gave it. */
  total: number | undefined;
  readonly #unrealised = new Unrealised();
  #way: 'unknown' | 'by number' | 'by page' = 'unknown';
  #isTotalExact = false;
  #hasGrown = false;
  /** How many rows were looked at and left out. */
  #sifted = 0;
  #revealed: number | undefined = 0;
  /** About where the realised rows are, for a list that does not number them. */
  #near = 0;
  /** What showed before the list was first moved. */
  #home: { rows: Row[]; near: number } | undefined;

  constructor(private readonly job: Job) {}

  number = (realised: Row[]): Row[] => {
    if (realised.every(({ index }) => index !== undefined)) return realised;
    const run = this.#way === 'by page' ? realised.filter(isInView) : realised;
    const wordings = run.map(wordingOf);
    const fits = (first: number) =>
      wordings.every((wording, offset) => {
        const known = this.rows.get(first + offset);
        return known ? wordingOf(known) === wording : this.coverage.start < this.coverage.end;
      });
    const [first] = [...this.rows.keys()]
      .filter(fits)
      .sort((a, b) => Math.abs(a - this.#near) - Math.abs(b - this.#near));
    return first === undefined ? [] : run.map((row, offset) => ({ ...row, index: first + offset }));
  };

  get progress(): string {
    return `${this.rows.size + this.#sifted} rows${this.total === undefined ? '' : ` of ${this.total}`}`;
  }

  /** Whether the list still shows what was read of it. */
  agreesWith(tree: Tree, id: string): boolean {
    const list = tree.get(id);
    if (!list || (this.#isTotalExact && (rowCountOf(list) ?? this.total) !== this.total)) return false;
    const realised = rowsOf(tree, list);
    const isAsRead = (row: Row) => {
      const read = this.rows.get(row.index ?? -1) ?? row;
      if (!isWide(list)) return wordingOf(read) === wordingOf(row);
      return row.parts.every(
        (cell) => read.parts.find((each) => columnOf(each) === columnOf(cell))?.name === cell.name,
      );
    };
    return this.number(realised).every(isAsRead);
  }

  /** Reads some more of what the gap needs. True if the next step is best taken at once, as a part of a long run. */
  async step(view: ListView, gap: Gap): Promise<boolean> {
    const { start, end, isEndSeen } = this.coverage;
    const cells = view.rows[0]?.parts.filter((part) => part.aria_role === 'cell').length;
    const columns = Number(view.list.attributes?.colcount ?? (cells || 1));
    if (this.#way === 'unknown') this.#way = (await this.#fetch(view, 0, 0)) ? 'by number' : 'by page';
    if (gap.isIncidental && this.#isLong(view, columns)) this.coverage.isLong = true;
    else if (this.rows.size * columns > MOST_CELLS) throw unknowable(`it has more than ${MOST_CELLS} cells`);
    else if (this.#way === 'by page') await this.#page(view, gap);
    else if (!isEndSeen && !gap.isIncidental && (start >= end || (gap.fromEnd && this.#isTotalExact)))
      await this.#seeEnd(view);
    else {
      const width = this.#sifted > this.rows.size ? 1 : columns;
      const seen = this.rows.size + this.#sifted;
      const count = Math.min(Math.max(Math.ceil(FIRST_CELLS / width), seen), Math.ceil(BATCH_CELLS / width));
      const first = gap.fromEnd && this.#isTotalExact ? Math.max(start, end - count) : start;
      await this.#fetch(view, first, Math.min(count, end - first));
      return count < (this.rows.size + this.#sifted) / 2 && this.coverage.start < this.coverage.end;
    }
    return false;
  }

  /** Brings a row into the tree, or at least nearer. */
  async realise(view: ListView, index: number): Promise<void> {
    this.#home = undefined;
    if (await this.#scrollTo(view, index)) return;
    await this.#wheelTo(view, Math.max(0, index - 1));
    if (!view.rows.some((row) => row.index === index)) await view.perform({ kind: 'pinRow', index });
  }

  /** Puts the list back where it was, to within a notch of the wheel or a page. */
  async restore(view: ListView): Promise<void> {
    if (!this.#home) return;
    this.#near = this.#home.near;
    const { rows } = this.#home;
    const top = this.number(rows)[0]?.index;
    const text = rows[0]?.head.name || rows[0]?.parts[0]?.name;
    this.#home = undefined;
    if (top === undefined && text) await view.perform({ kind: 'reveal', text, skip: 0 });
    if (top === undefined || this.#topOf(view) === top || (await this.#scrollTo(view, top))) return;
    await this.#wheelTo(view, top);
  }

  #isLong({ list, rows }: ListView, columns: number): boolean {
    if (this.#way === 'by number') return (this.total ?? 0) * columns > MODEST_CELLS;
    return (rowCountOf(list) ?? Infinity) > MODEST_PAGES * rows.length;
  }

  #leaveHome(view: ListView): void {
    this.#home ??= { rows: view.rows.filter(isInView), near: this.#near };
  }

  #topOf(view: ListView): number | undefined {
    return this.number(view.rows).find(isInView)?.index;
  }

  // By number

  /** False if the list can only be paged through. */
  async #fetch(view: ListView, first: number, count: number): Promise<boolean> {
    const sieve = sieveFor(this.job.selectors, view.tree, view.list);
    const run = await this.job.session.rows(view.list, first, count, sieve);
    if (!run) return false;
    const { coverage } = this;
    const hasChanged = this.#isTotalExact && run.isTotalExact && run.total !== this.total;
    this.total = run.total;
    this.#isTotalExact = run.isTotalExact;
    this.#near = run.top ?? this.#near;
    if (hasChanged) {
      // Rows that were added at the end leave the others where they were. Any other change starts the reading again.
      if (!(await this.#isStartIntact(view))) coverage.start = 0;
      for (const index of this.rows.keys()) if (index >= coverage.start) this.rows.delete(index);
      Object.assign(coverage, { end: run.total, isEndSeen: false });
      return true;
    }
    const rows = rowsIn(view.tree, run.elements);
    for (const row of rows) this.#keep(view, row, placeOf(row.head) ?? first);
    if (sieve) this.#sifted += Math.max(0, run.end - first - rows.length);
    coverage.end = run.isTotalExact ? Math.min(coverage.end, run.total) : Infinity;
    if (first <= coverage.start) coverage.start = Math.max(coverage.start, run.end);
    else if (run.end >= coverage.end) coverage.end = first;
    return true;
  }

  async #isStartIntact(view: ListView): Promise<boolean> {
    const index = this.coverage.start - 1;
    const known = this.rows.get(index);
    const run = known && (await this.job.session.rows(view.list, index, 1));
    const [now] = run ? rowsIn(view.tree, run.elements) : [];
    return known !== undefined && now !== undefined && wordingOf(now) === wordingOf(known);
  }

  /** Some lists load more rows only when they are scrolled to their end. */
  async #seeEnd(view: ListView): Promise<void> {
    const total = this.total ?? 0;
    const last = total - 1;
    const lastRow = this.rows.get(last);
    const state = lastRow && `${total} ${wordingOf(lastRow)}`;
    const { listEnds } = this.job.session;
    if (total > 0 && !(state && listEnds.get(view.list.id) === state)) {
      const shows = () => this.number(view.rows).some((row) => row.index === last && isInView(row));
      this.#leaveHome(view);
      const mayWheel = this.#hasGrown || total <= MOST_LOADED_AT_ONCE;
      const isThere = shows() || (await this.#scrollTo(view, last)) || (mayWheel && (await this.#wheelTo(view, last)));
      await this.#fetch(view, total, 0);
      if (isThere && this.total === total) {
        await view.change(LOAD_MS);
        await this.#fetch(view, total, 0);
      }
      if (isThere && state && this.total === total) listEnds.set(view.list.id, state);
    }
    this.coverage.isEndSeen = this.total === total;
    this.#hasGrown ||= this.total !== total;
  }

  /** False if the list did not move at all. */
  async #wheelTo(view: ListView, index: number): Promise<boolean> {
    let hasMoved = false;
    for (let top = this.#topOf(view), last = Infinity; top !== undefined; top = this.#topOf(view)) {
      // A notch is several rows, and the start is worth one too many.
      const distance = index === 0 && top > 0 ? -top - 1 : index - top;
      const isLastShowing = view.rows.some((row) => row.index === (this.total ?? 0) - 1 && isInView(row));
      if (Math.abs(distance) >= last || (distance > 0 && isLastShowing) || !(await view.wheel(distance))) break;
      hasMoved = true;
      last = Math.abs(distance);
    }
    return hasMoved;
  }

  async #scrollTo(view: ListView, index: number): Promise<boolean> {
    const from = this.#topOf(view);
    this.#near = index;
    if (this.#way !== 'by page') return view.perform({ kind: 'scrollToRow', index, from });
    if (from === undefined || from > index) await this.#turn(view, 'first');
    else this.#near = from;
    const lastShowing = () => this.number(view.rows).findLast(isInView)?.index ?? Infinity;
    while (lastShowing() < index && (await this.#turn(view, 'next')));
    return true;
  }

  // By page

  async #page(view: ListView, { selector, misleads }: Gap): Promise<void> {
    const { coverage } = this;
    this.#leaveHome(view);
    const text = misleads || coverage.start > 0 ? undefined : wantedText(selector);
    if (text && this.#revealed !== undefined) {
      if (await view.perform({ kind: 'reveal', text, skip: this.#revealed++ })) return;
      this.#revealed = undefined;
    }
    const isFirst = coverage.start === 0;
    const hasMoved = isFirst ? await this.#turn(view, 'first') : await this.#turn(view, 'next');
    if (isFirst && !hasMoved) throw unknowable('it cannot be scrolled through its accessibility tree');
    const before = coverage.start;
    if (hasMoved || (await view.change(LOAD_MS))) this.#addPage(view);
    if (coverage.start > before || (hasMoved && !isFirst)) return;
    if (!isFirst && (await this.#turn(view, 'next'))) return this.#addPage(view);
    const total = rowCountOf(view.tree.get(view.list.id) ?? view.list);
    if (total === before) coverage.hasTwins = false;
    Object.assign(coverage, { end: before, isEndSeen: true });
  }

  async #turn(view: ListView, to: 'first' | 'next'): Promise<boolean> {
    const showing = view.rows.filter(isInView);
    const hasMoved = await view.perform(
      { kind: 'page', to },
      to === 'first' && showing[0]?.index === 0 ? 0 : undefined,
    );
    // A page that is caught while it is laid out can lack rows, and without numbers nothing would show that.
    const isNumbered = view.rows[0]?.index !== undefined;
    for (let looks = 0; hasMoved && !isNumbered && looks < MOST_LOOKS && (await view.change(0)); looks++);
    if (hasMoved) this.#near = to === 'first' ? 0 : this.#near + showing.length;
    return hasMoved;
  }

  /** Pages overlap by any number of rows, which without numbers only their texts can tell. */
  #addPage(view: ListView): void {
    const { coverage } = this;
    const page = view.rows.filter(isInView);
    const wordings = page.map(wordingOf);
    const overlaps = page.flatMap((_, last) => {
      const known = (offset: number) => this.rows.get(coverage.start - 1 - last + offset);
      const fits = wordings.slice(0, last + 1).every((wording, offset) => {
        const row = known(offset);
        return row && wordingOf(row) === wording;
      });
      return fits ? [last + 1] : [];
    });
    const first = page[0]?.index ?? coverage.start - (overlaps.at(-1) ?? 0);
    if (page[0]?.index === undefined)
      coverage.hasTwins ||= overlaps.length > 1 || wordings.some((wording, at) => wording === wordings[at + 1]);
    for (const [offset, row] of page.entries()) this.#keep(view, row, row.index ?? first + offset);
    this.#near = first;
    if (page.length > 0) coverage.start = Math.max(coverage.start, (page.at(-1)?.index ?? first + page.length - 1) + 1);
  }

  #keep({ list }: ListView, row: Row, index: number): void {
    this.rows.set(index, this.#unrealised.row(list, row, index));
  }
}

function rowsIn({ frame }: Tree, elements: Element[]): Row[] {
  const tree = new Tree({ ...frame, elements });
  return rowsAmong(tree, tree.roots());
}

function unknowable(reason: string): SashwrightError {
  return new SashwrightError('tree_cut', reason);
}
