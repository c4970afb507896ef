import { centre, isEmpty, type Rect, type State } from '../../../../../protocol/src/index.js';
import type { NativeNode } from '../../seam.js';
import type { Toolkit } from '../toolkits/toolkit.js';
import { type Element, MAX_COLUMNS, MAX_HEADERS, type Row, type RowWindow } from './element.js';
import { KINDS, type Kind } from './kinds.js';
import type { Placement } from './placement.js';

/** Where in a window a node lies. */
export interface Setting {
  toolkit: Toolkit;
  placement: Placement;
  window: string;
  /** What the viewports above leave in view. */
  clip: Rect | undefined;
  depth: number;
  /** Inside the list of a combo box. */
  choosing: boolean;
}

/** What shaping a collection needs of the projection that it is part of. */
interface NodeMaker {
  nodes(element: Element, setting: Setting, kind?: Kind): NativeNode[];
  each(elements: Element[], setting: Setting): NativeNode[];
  wrap(key: string, kind: Kind, elements: Element[], children: NativeNode[]): NativeNode;
}

/** What a row takes over from its cells. */
const ROW_STATES: State[] = ['selectable', 'selected', 'expanded', 'collapsed'];

/** One widget serves as list, tree and grid in GTK 3 and in Qt, so its columns tell more than its role. */
export function collectionKind({ role, window }: Element): Kind | undefined {
  if (role.content !== 'rows' || !window?.tabular) return undefined;
  if (role.role === 'listbox') return KINDS.list;
  if (window.columnCount > 1) return KINDS.grid;
  if (role.role === 'tree') return KINDS.tree;
  return window.headers.some((header) => header?.shown) ? KINDS.grid : KINDS.list;
}

/** The children of a list, a tree or a grid, in the shape that the seam gives them on every platform. */
export function shapeCollection(projection: NodeMaker, node: NativeNode, element: Element, setting: Setting) {
  const { window } = element;
  if (window && window.rows.length < window.rowCount) node.states.push('virtual');
  if (!window?.tabular) {
    if (window?.isNumbered) node.attributes = { ...node.attributes, rowcount: String(window.rowCount) };
    const rows = window?.isNumbered
      ? window.rows.flatMap(({ cells, index }) => placed(projection.each(cells, setting), index))
      : projection.each(element.members(), setting);
    return setting.toolkit.shapeRows?.(rows, node, element) ?? rows;
  }
  node.attributes = { rowcount: String(window.rowCount) };
  const headers = headerRow(projection, node, window, setting);
  if (node.role === 'grid') {
    if (window.columnCount > MAX_COLUMNS) {
      node.attributes.colcount = String(window.columnCount > MAX_HEADERS ? MAX_COLUMNS : window.columnCount);
      addStates(node, ['virtual']);
    }
    return underHeaders([...headers, ...window.rows.flatMap((row) => gridRow(projection, node, window, row, setting))]);
  }
  const kind = node.role === 'tree' ? KINDS.treeItem : KINDS.option;
  const items = window.rows.flatMap(({ cells, index }) =>
    placed(
      cells.flatMap((cell) => cellNodes(projection, cell, setting, kind)),
      index,
    ),
  );
  return [...headers, ...items];
}

function headerRow(projection: NodeMaker, grid: NativeNode, window: RowWindow, setting: Setting): NativeNode[] {
  const inside = { ...setting, depth: setting.depth + 1 };
  const headers = window.headers.flatMap((header, column) =>
    header ? numbered(projection.nodes(header, inside, KINDS.columnHeader), window.firstHeader + column) : [],
  );
  if (headers.length === 0) return [];
  const elements = window.headers.filter((header) => header !== undefined);
  return [summarise(projection.wrap(`${grid.key}#headers`, KINDS.row, elements, headers))];
}

function gridRow(projection: NodeMaker, grid: NativeNode, window: RowWindow, row: Row, setting: Setting): NativeNode[] {
  const inside = { ...setting, depth: setting.depth + 1 };
  const cells = row.cells.flatMap((cell, column) =>
    numbered(cellNodes(projection, cell, inside, KINDS.cell), window.firstColumn + column, row.index),
  );
  if (cells.length === 0) return [];
  const node = summarise(projection.wrap(`${grid.key}#${row.index}`, KINDS.row, row.cells, cells));
  const indent = cells[0]?.attributes?.indent;
  node.attributes = { rowindex: String(row.index), ...(indent && { indent }) };
  return placed([node], row.index);
}

function placed(rows: NativeNode[], index: number): NativeNode[] {
  for (const row of rows) row.attributes = { ...row.attributes, posinset: String(index + 1) };
  return rows;
}

/** GTK 3 has a cell inside a cell for each icon, check box and text that is drawn there. They are one cell here. */
function cellNodes(projection: NodeMaker, cell: Element, setting: Setting, kind: Kind): NativeNode[] {
  const nodes = projection.nodes(cell, setting, kind);
  for (const node of nodes) {
    const parts = node.children.filter((part) => part.role === 'cell');
    if (parts.some((part) => part.states.includes('checked'))) addStates(node, ['checkable', 'checked']);
    // An icon can have the name of the text beside it.
    const names = parts.map((part) => part.name).filter(Boolean);
    if (node.name === names.join(' ')) node.name = [...new Set(names)].join(' ');
    if (cell.indent !== undefined) node.attributes = { ...node.attributes, indent: String(cell.indent) };
    node.children = node.children.filter((part) => part.role !== 'cell');
  }
  return nodes;
}

/** A row that has slid halfway under the headers has to be scrolled to: a click at its centre would sort a column. */
export function underHeaders(rows: NativeNode[]): NativeNode[] {
  const [headers, ...others] = rows;
  if (headers?.children[0]?.role !== 'columnheader') return rows;
  const hide = (node: NativeNode) => {
    addStates(node, ['offscreen']);
    node.children.forEach(hide);
  };
  others.filter(({ rect }) => !isEmpty(rect) && centre(rect).y < headers.rect.y + headers.rect.h).forEach(hide);
  return rows;
}

export function numbered(nodes: NativeNode[], column: number, row?: number): NativeNode[] {
  for (const node of nodes) {
    node.attributes = { ...node.attributes, colindex: String(column) };
    if (row !== undefined) node.attributes.rowindex = String(row);
  }
  return nodes;
}

/** A row is named by its cells, as in ARIA, which also shows when it has come to hold another record. */
export function summarise(row: NativeNode): NativeNode {
  row.name = row.children
    .map((cell) => cell.value ?? cell.name)
    .filter(Boolean)
    .join(' ');
  addStates(
    row,
    ROW_STATES.filter((state) => row.children.some((cell) => cell.states.includes(state))),
  );
  return row;
}

export function addStates(node: NativeNode, states: State[]): void {
  node.states = [...new Set([...node.states, ...states])];
}
