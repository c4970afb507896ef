import type { AriaRole, Frame, Rect } from '../../../protocol/src/index.js';
import { DECORATIONS, type Element, hasState, ownName, Tree, tidy } from '../../../protocol/src/index.js';

/** An element as a snapshot shows it. */
export interface AriaNode {
  role: AriaRole;
  name: string;
  /** Such as `checked`, `checked=mixed` or `disabled`. */
  flags: string[];
  value?: string;
  rect: Rect;
  children: AriaNode[];
}

const SHOWN_IF_NAMED = new Set<AriaRole>(['generic', 'group', 'img', 'text', 'tabpanel']);

function flagsOf(element: Element): string[] {
  const on = element.aria_role === 'button' ? 'pressed' : 'checked';
  const flags = [
    hasState(element, 'mixed') ? `${on}=mixed` : hasState(element, 'checked') && on,
    !element.is_enabled && 'disabled',
    hasState(element, 'expanded') && 'expanded',
    hasState(element, 'selected') && 'selected',
    hasState(element, 'cut') && 'cut',
  ];
  return flags.filter((flag) => flag !== false);
}

/** The elements without their layout boxes, and without labels that only repeat their control's name. */
export function ariaNodes(tree: Tree, elements: readonly Element[], above = ''): AriaNode[] {
  return elements.flatMap((element) => {
    const { aria_role: role, value, rect } = element;
    const name = tidy(element.name);
    if (DECORATIONS.has(role)) return [];
    const children = ariaNodes(tree, tree.children(element), (ownName(element) && name) || above);
    const saysNothing = SHOWN_IF_NAMED.has(role) && (!name || name === above) && !value && !hasState(element, 'cut');
    return saysNothing
      ? children
      : { role, name, flags: flagsOf(element), ...(value && { value: tidy(value) }), rect, children };
  });
}

/** Whether a snapshot's text is a regular expression. One like `/home/data/` is a path: it has no sign of being more. */
export function isPattern(text: string): boolean {
  return /^\/.+\/$/s.test(text) && (/[\\^$*+?()[\]{}|]/.test(text) || !text.slice(1, -1).includes('/'));
}

/** A text that would be read as a pattern is written as the pattern that matches it alone. */
export function asLiteral(text: string): string {
  return isPattern(text) ? `/^${text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}$/` : text;
}

/** Quotes only where YAML would read the text as something else. */
function scalar(text: string, stringify: (value: string, options: object) => string): string {
  return stringify(text, { lineWidth: 0, blockQuote: false }).trimEnd();
}

/** A whole frame as {@link renderAria} writes it. */
export function renderFrame(frame: Frame): Promise<string> {
  const tree = new Tree(frame);
  return renderAria(ariaNodes(tree, tree.roots()));
}

/** Playwright's YAML form of an accessibility tree. */
export async function renderAria(nodes: readonly AriaNode[]): Promise<string> {
  const { stringify } = await import('yaml');
  const render = ({ role, name, flags, value, children }: AriaNode, indent: string): string[] => {
    if (role === 'text' && children.length === 0)
      return [`${indent}- text: ${scalar(asLiteral(value ?? name), stringify)}`];
    const key = scalar(
      [role, name && JSON.stringify(name), ...flags.map((flag) => `[${flag}]`)].filter(Boolean).join(' '),
      stringify,
    );
    const text = value && scalar(asLiteral(value), stringify);
    if (children.length === 0) return [`${indent}- ${key}${text ? `: ${text}` : ''}`];
    return [
      `${indent}- ${key}:`,
      ...(text ? [`${indent}  - text: ${text}`] : []),
      ...children.flatMap((child) => render(child, `${indent}  `)),
    ];
  };
  return nodes.flatMap((node) => render(node, '')).join('\n');
}
