import { matcher, NO_RECT, SashwrightError } from '../../../../../protocol/src/index.js';
import type { NativeNode, RowRun, Sieve } from '../../seam.js';
import type { Application } from './application.js';
import { shapeCollection } from './collections.js';
import { Element, isPlaced, isSheetCell, MAX_COLUMNS, MAX_HEADERS, Part, type Row, type RowWindow } from './element.js';
import { load } from './load.js';
import { type Projected, Projection } from './projection.js';
import { Accessible, type Reference, Table } from './queries.js';
import { holderOf, readRecycled } from './recycled-rows.js';
import { cellAt, readIndent, sequence } from './rows.js';
import { extentsOf } from './scrolling.js';

const MAX_LEVELS = 8;

/** Paths are no keys here: a list binds its widgets to other rows, and a toolkit hands a path out again at once. */
let sketched = 0;

/** Reads rows by their numbers, apart from the kept elements and in only as many calls as texts and states take. */
export async function readRowRun(
  app: Application,
  { node, elements }: Projected,
  first: number,
  count: number,
  sieve?: Sieve,
) {
  const [container] = elements;
  if (!container) return undefined;
  if (app.toolkit.recyclesRows) {
    if (container.role.content !== 'rows') throw new SashwrightError('tree_cut', 'the toolkit publishes none of them');
    // Only its place tells how deep an item lies, and it has one only in view.
    if (node.role === 'tree') return undefined;
    const holder = holderOf(container);
    const { rows, ...run } = await readRecycled(app, container, first, count, (row) => sketch(app, row, holder));
    const inner = copyOf(holder, { tabular: false, rows });
    const outer = holder === container ? inner : Object.assign(copyOf(container), { children: [inner] });
    inner.parent = outer === inner ? container.parent : outer;
    return { ...run, rows: shape(app, node, outer) };
  }
  const { window } = container;
  if (!window) return undefined;
  const total = (await app.ask(container, window.tabular ? Table.rowCount : Accessible.childCount)) ?? 0;
  const end = Math.max(first, Math.min(total, first + count));
  const indexes = await sift(app, container, window, sequence(first, end - first), sieve);
  const rows = await Promise.all(indexes.map((index) => readRow(app, container, window, index)));
  const run: RowRun = {
    rows: shape(app, node, copyOf(container, { rows, firstColumn: window.firstHeader })),
    end,
    total,
    isTotalExact: true,
  };
  return run;
}

/** Rules out rows by the name of one cell, where that name is all the cell's text. */
async function sift(app: Application, container: Element, window: RowWindow, indexes: number[], sieve?: Sieve) {
  const sample = sieve && window.tabular ? window.rows[0]?.cells[sieve.column - window.firstColumn] : undefined;
  const isCell = sample?.role.role === 'cell' && !sample.role.content && !isSheetCell(sample);
  const isLabel = sample?.role.native === 'label' && !app.toolkit.labelsHaveText;
  if (!sieve || !(isCell || isLabel)) return indexes;
  const is = matcher(sieve.match, 'whole');
  const names = await Promise.all(
    indexes.slice(0, -1).map(async (index) => {
      const cell = await cellAt(app, container, true, index, sieve.column);
      return cell && (await app.ask(cell, Accessible.name))?.trim();
    }),
  );
  return indexes.filter((_, at) => !names[at] || is(names[at]));
}

async function readRow(app: Application, container: Element, window: RowWindow, index: number): Promise<Row> {
  const { tabular, firstColumn, firstHeader, headers, rows } = window;
  const samples = rows[0]?.cells;
  const width = window.columnCount > MAX_HEADERS ? MAX_COLUMNS : window.columnCount;
  const hasHeaders = headers.some((header) => header?.shown);
  const cells = await Promise.all(
    sequence(firstHeader, width).map(async (column) => {
      const sample = samples?.[column - firstColumn];
      const read = async () => {
        const cell = await cellAt(app, container, tabular, index, column);
        const model = tabular || app.toolkit.hasBareTables ? (sample ?? samples?.[0]) : undefined;
        return cell && sketch(app, cell, container, model);
      };
      const shown = sample?.shown ?? (!hasHeaders || headers[column - firstHeader]?.shown === true);
      const once = await read();
      const cell = once?.name ? once : await (app.toolkit.readCell?.(app, read) ?? once);
      return cell && Object.assign(cell, { shown });
    }),
  );
  const found = cells.filter((cell) => cell !== undefined);
  await readIndent(app, container, found[0]);
  const shown = found.find((cell) => cell.shown);
  const isHidden = shown && app.toolkit.showsOnlyIfPlaced && !isPlaced(await extentsOf(app, shown));
  return { index, cells: isHidden ? [] : found };
}

/** `sample` is a realised cell of the same column. */
async function sketch(app: Application, reference: Reference, parent: Element, sample?: Element, level = 0) {
  const element = Object.assign(new Element(reference.busName, reference.path), { parent, key: `${++sketched}` });
  if (sample) element.role = sample.role;
  await load(app, element, Part.states | Part.name | (sample ? 0 : Part.role));
  element.shown = level === 0 || element.states.has('visible') || element.role.role === 'cell';
  const { content, role } = element.role;
  const mayHold = sample ? !element.name && app.toolkit.nestsCells : content !== 'label' && content !== 'password';
  const [children = []] = await Promise.all([
    element.shown && mayHold && level < MAX_LEVELS ? app.ask(element, Accessible.children) : undefined,
    role === 'textbox' || role === 'spinbutton' || role === 'cell' ? load(app, element, Part.content) : undefined,
  ]);
  element.children = await Promise.all(children.map((child) => sketch(app, child, element, undefined, level + 1)));
  return element;
}

function copyOf(element: Element, window?: Pick<RowWindow, 'rows'> & Partial<RowWindow>): Element {
  const blank = { tabular: false, rowCount: 0, columnCount: 1, firstColumn: 0, firstHeader: 0 };
  return Object.assign(new Element(element.busName, element.path), element, {
    children: [],
    window: window && { ...blank, ...element.window, ...window, headers: [], isNumbered: true },
  });
}

function shape({ toolkit }: Application, node: NativeNode, container: Element): NativeNode[] {
  const placement = { scale: 1, dx: 0, dy: 0 };
  const setting = { toolkit, placement, window: '', clip: undefined, depth: 0, choosing: false };
  return shapeCollection(new Projection([], new Map()), { ...node, rect: NO_RECT, states: [] }, container, setting);
}
