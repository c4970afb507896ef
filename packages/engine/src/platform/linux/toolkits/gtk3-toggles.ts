import type { NativeNode } from '../../seam.js';
import { addStates } from '../atspi/collections.js';
import type { Element } from '../atspi/element.js';
import { Action } from '../atspi/queries.js';
import type { App } from './toolkit.js';

// But for its action, a check box in a cell that is off is an empty cell, and a switch is a toggle button.

const toggles = new WeakMap<Element, boolean>();

/** Asks each that could be either, once. */
export async function findToggles(app: App): Promise<void> {
  const asked: Promise<unknown>[] = [];
  for (const element of app.elements.values()) {
    const { role, name, shown, children } = element;
    const couldBe = role.native === 'toggle button' || (role.role === 'cell' && !name);
    if (!couldBe || !shown || children.length > 0 || toggles.has(element)) continue;
    asked.push(app.ask(element, Action.name, 0).then((action) => toggles.set(element, action === 'toggle')));
  }
  await Promise.all(asked);
}

export function markToggle(node: NativeNode, element: Element): void {
  if (element.role.role === 'cell' && [element, ...element.children].some((part) => toggles.get(part)))
    addStates(node, ['checkable']);
  if (node.role === 'button' && toggles.get(element)) node.attributes = { alsorole: 'switch' };
}
