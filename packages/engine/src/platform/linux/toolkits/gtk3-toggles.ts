import type { NativeNode } from '../../seam.js';
import { addStates } from '../atspi/collections.js';
import type { Element } from '../atspi/element.js';
import { Action } from '../atspi/queries.js';
import type { App } from './toolkit.js';

// A check box in a cell that is off is an empty cell but for its action.

const toggles = new WeakMap<Element, boolean>();

/** Asks each empty cell, once. */
export async function findToggleCells(app: App): Promise<void> {
  const asked: Promise<unknown>[] = [];
  for (const element of app.elements.values()) {
    const { role, name, shown, children } = element;
    if (role.role !== 'cell' || name || !shown || children.length > 0 || toggles.has(element)) continue;
    asked.push(app.ask(element, Action.name, 0).then((action) => toggles.set(element, action === 'toggle')));
  }
  await Promise.all(asked);
}

export function markToggleCell(node: NativeNode, element: Element): void {
  if (element.role.role === 'cell' && [element, ...element.children].some((part) => toggles.get(part)))
    addStates(node, ['checkable']);
}
