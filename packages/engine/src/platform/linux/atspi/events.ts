import { type Element, MANY_CHILDREN, Part } from './element.js';

const OWN = Part.states | Part.name | Part.content;
const LAYOUT = Part.states | Part.rect | Part.children | Part.rows;

/** States whose change reaches descendants that send no event of their own. */
const INHERITED_STATES = new Set(['showing', 'visible', 'sensitive', 'enabled', 'expanded', 'iconified']);

/** Events that say nothing about what a scan reports. */
const IRRELEVANT = new Set(['TextCaretMoved', 'TextSelectionChanged', 'TextAttributesChanged']);

const PROPERTIES: Record<string, number> = {
  'accessible-description': Part.details,
  'accessible-name': Part.details,
  'accessible-role': Part.role | Part.details,
};

export interface AtspiEvent {
  member: string;
  detail: string;
  /** For a state, whether it was set. */
  isOn: boolean;
}

export function isRelevant({ member, detail, isOn }: AtspiEvent): boolean {
  // GTK 3 sends these two for each object that a scan makes it create.
  const isBirth = detail === 'widget' || (detail === 'defunct' && !isOn);
  return !isBirth && !IRRELEVANT.has(member);
}

/** Whether an event may come from a popup that has just opened. A tooltip only says that it is visible. */
export function announcesPopup({ member, detail, isOn }: AtspiEvent): boolean {
  return member === 'StateChanged' && isOn && ['showing', 'focused', 'visible'].includes(detail);
}

/** Marks all that an event may have changed, which is often more than the element that sent it. */
export function markForEvent(element: Element, { member, detail, isOn }: AtspiEvent): void {
  const container = element.closest((candidate) => candidate.window !== undefined);
  if (container) container.stale |= Part.rows;

  if (member === 'BoundsChanged') {
    // Packing a widget into a box sends no event about children, but the box is laid out again.
    // A new widget says that it shows when it is mapped, but has that state only once it has been laid out.
    element.stale |= Part.rect | Part.states | (element.children.length > MANY_CHILDREN ? Part.count : Part.children);
    return;
  }
  element.stale |= OWN | (PROPERTIES[detail] ?? 0);
  if (member === 'StateChanged' && detail === 'focused') {
    element.claimsFocus = isOn;
    // A container may leave it to its current child to say that it has the focus.
    if (element.parent) element.parent.stale |= Part.states;
  }
  if (member === 'ChildrenChanged') element.stale |= Part.children;
  if (member === 'StateChanged' && INHERITED_STATES.has(detail)) element.markSubtree(LAYOUT);
  if (member === 'StateChanged' && detail === 'showing' && element.parent) element.parent.stale |= Part.children;
  if (member === 'StateChanged' && detail === 'defunct' && element.parent) element.parent.stale |= Part.children;
  if (member === 'SelectionChanged') for (const child of element.children) child.stale |= Part.states;
  // Scrolling moves a viewport's content without laying it out.
  if (element.role.role === 'scrollbar') element.parent?.markSubtree(Part.states | Part.rect | Part.rows);
  // A button or a tab takes its name from a label inside it.
  if (element.role.content === 'label') {
    for (let above = element.parent, levels = 3; above && levels > 0; above = above.parent, levels--) {
      if (above.role.role !== 'generic' || above.name) above.stale |= Part.name;
    }
  }
}
