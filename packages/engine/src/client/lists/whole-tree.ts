import { type Element, Tree } from '../../../../protocol/src/index.js';
import { columnOf, isWide, type Row, rowsOf, withAttributes } from './rows.js';

/** How much of a list has been read. */
export interface Coverage {
  /** Every row before this one. */
  start: number;
  /** Every row from this one on, of those that the app has loaded. */
  end: number;
  /** The app was given the chance to load more, and had none. */
  isEndSeen: boolean;
  /** It is too long to read for a locator that does not ask for its rows. */
  isLong: boolean;
  /** Rows that look the same may have been taken for one. */
  hasTwins: boolean;
}

export const UNREAD: Coverage = { start: 0, end: Infinity, isEndSeen: false, isLong: false, hasTwins: false };

export interface ListContents {
  coverage: Coverage;
  /** By their index. */
  rows: ReadonlyMap<number, Row>;
  /** Gives the realised rows their indexes, where it can. */
  number(realised: Row[]): Row[];
}

/** A tree whose virtual lists also hold the rows that have been read of them, so that ordinary queries find those. */
export class WholeTree extends Tree {
  readonly #contents: ReadonlyMap<string, ListContents>;

  constructor(
    readonly realised: Tree,
    contents: ReadonlyMap<string, ListContents>,
  ) {
    super({ ...realised.frame, elements: merge(realised, contents) });
    for (const [step, found] of realised.pictures) this.pictures.set(step, found);
    this.#contents = contents;
  }

  static coverageOf(tree: Tree, list: Element): Coverage {
    return (tree instanceof WholeTree && tree.#contents.get(list.id)?.coverage) || UNREAD;
  }

  static isUnrealised(tree: Tree, element: Element): boolean {
    return tree instanceof WholeTree && !tree.realised.get(element.id);
  }
}

function merge(tree: Tree, contents: ReadonlyMap<string, ListContents>): Element[] {
  const dropped = new Set<string>();
  const added = new Map<string, Element[]>();
  for (const [id, { rows, number }] of contents) {
    const list = tree.get(id);
    if (!list || rows.size === 0) continue;
    const realised = rowsOf(tree, list);
    for (const { head, parts } of realised) for (const each of [head, ...parts]) dropped.add(each.id);
    const all = new Map(rows);
    for (const { head, parts, index } of number(realised)) {
      if (index === undefined) continue;
      const row = { head: { ...withAttributes(head, { posinset: String(index + 1) }), parent: id }, parts, index };
      const read = rows.get(index);
      all.set(index, read && isWide(list) ? withAllCells(row, read) : row);
    }
    const inOrder = [...all].sort(([a], [b]) => a - b).flatMap(([, { head, parts }]) => [head, ...parts]);
    added.set((tree.descendants(list).at(-1) ?? list).id, inOrder);
  }
  return tree.elements.flatMap((element) => {
    const own = dropped.has(element.id) ? [] : [element];
    return own.concat(added.get(element.id) ?? []);
  });
}

function withAllCells(realised: Row, read: Row): Row {
  const { head, parts } = realised;
  const cells = read.parts.filter((part) => columnOf(part) !== undefined);
  const all = cells.flatMap((cell) => {
    const at = parts.findIndex((part) => columnOf(part) === columnOf(cell));
    const next = parts.findIndex((part, place) => place > at && part.parent === head.id);
    return at < 0 ? [{ ...cell, parent: head.id }] : parts.slice(at, next < 0 ? undefined : next);
  });
  return { ...realised, head: { ...head, name: read.head.name }, parts: all };
}
