import { type Element, NO_RECT, type Rect, type State } from '../../../../protocol/src/index.js';
import { type Row, withAttributes } from './rows.js';

/**
 * Makes rows as they stand in a whole tree while they are not realised: with no place, and with ids that no frame has.
 * A long list's cells differ in little but their texts, so they share their rectangles and states.
 */
export class Unrealised {
  readonly #rects = new Map<string, Rect>();
  readonly #states = new Map<string, State[]>();

  row(list: Element, { head, parts }: Row, index: number): Row {
    const ids = new Map([head, ...parts].map(({ id }) => [id, [list.id, index, id].join(':')]));
    const copy = (element: Element): Element => ({
      ...element,
      id: ids.get(element.id) ?? '',
      parent: ids.get(element.parent ?? '') ?? list.id,
      rect: this.#rect(element.rect),
      is_enabled: element.is_enabled && list.is_enabled,
      states: this.#offscreen(element.states),
    });
    return { head: withAttributes(copy(head), { posinset: String(index + 1) }), parts: parts.map(copy), index };
  }

  /** Where columns have no numbers, only a cell's left and right say which header it is under. */
  #rect({ x, w }: Rect): Rect {
    return shared(this.#rects, `${x} ${w}`, () => ({ ...NO_RECT, x, w }));
  }

  #offscreen(states: State[] = []): State[] {
    return shared(this.#states, states.join(), () => [...new Set<State>([...states, 'offscreen'])]);
  }
}

function shared<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
