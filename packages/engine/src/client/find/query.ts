import {
  type AriaRole,
  canonical,
  centre,
  contains,
  type Element,
  type FilterStep,
  hasState,
  isControl,
  isFramed,
  matcher,
  ownName,
  ownText,
  type RoleStep,
  type Selector,
  type Step,
  type TextMatch,
  type Tree,
} from '../../../../protocol/src/index.js';
import { branchOf } from '../lists/branches.js';
import { indentOf } from '../lists/rows.js';
import { cellFinder, rowTest } from './grid.js';
import { labelled } from './labels.js';
import { nearestTo } from './layout.js';
import { findWords } from './words.js';

/** A step that picks among all that lies inside what the steps before it found. */
export type SearchStep = Exclude<
  Extract<Step, { match: TextMatch } | { kind: 'role' | 'properties' | 'id' | 'row' }>,
  { kind: 'textRange' }
>;

type Test = (element: Element) => boolean;

/** Roles that also find their near kin, which toolkits don't tell apart in the same way. */
const KIN: Partial<Record<AriaRole, AriaRole[]>> = {
  menuitem: ['menuitemcheckbox', 'menuitemradio'],
  list: ['listbox'],
  listitem: ['option'],
  table: ['grid'],
  grid: ['table'],
  window: ['dialog'],
};

/** What each of the steps that take a part of a text looks at. */
export const TEXTS = {
  text: (element: Element) => element.parent && ownText(element),
  title: (element: Element) => element.help_text,
  altText: (element: Element) => (element.aria_role === 'img' ? element.name : undefined),
  placeholder: (element: Element) => element.attributes?.placeholder,
};

const LABEL_ROLES = new Set<AriaRole>(['text', 'img', 'generic']);

/** The elements that a selector finds, in the frame's order. With no `scope` it looks at the whole app. */
export function query(tree: Tree, selector: Selector, scope?: readonly Element[]): Element[] {
  let found = scope;
  for (const step of selector) found = applyStep(tree, step, found, scope);
  return [...(found ?? tree.roots())];
}

function applyStep(
  tree: Tree,
  step: Step,
  found: readonly Element[] | undefined,
  scope: readonly Element[] | undefined,
): Element[] {
  const held = found ?? tree.roots();
  switch (step.kind) {
    case 'filter':
      return held.filter(filterTest(tree, step));
    case 'nth':
      return held.slice(step.index, step.index + 1 || undefined).filter(() => step.index >= -held.length);
    case 'parent':
      return inOrder(
        tree,
        held.flatMap((element) => tree.get(element.parent) ?? []),
      );
    case 'or':
      return inOrder(tree, [...held, ...query(tree, step.other, scope)]);
    case 'and': {
      const others = new Set(query(tree, step.other, scope));
      return held.filter((element) => others.has(element));
    }
    case 'within':
      return inOrder(
        tree,
        held.flatMap((outer) => query(tree, step.other, [outer])),
      );
    case 'rightOf':
    case 'leftOf':
    case 'above':
    case 'below': {
      const anchors = query(tree, step.other, scope);
      const nearest = new Set(anchors.flatMap((anchor) => nearestTo(tree, anchor, step.kind, held)));
      return held.filter((element) => nearest.has(element));
    }
    case 'ocr':
    case 'image': {
      const pictures = tree.pictures.get(step)?.elements ?? [];
      return pictures.filter(({ rect }) => !found || found.some((element) => contains(element.rect, centre(rect))));
    }
    case 'textRange': {
      const scopes = found && new Set(found);
      const ranges = tree.pictures.get(step)?.elements ?? findWords(tree, step.match, held);
      return ranges.filter((range) => !scopes || tree.ancestors(range).some((above) => scopes.has(above)));
    }
    case 'cell':
      return held.flatMap(cellFinder(tree, step.header));
    case 'window':
      return windowsTitled(tree, step.match);
    default: {
      const candidates = found
        ? inOrder(
            tree,
            found.flatMap((element) => [...tree.descendants(element), ...nestedIn(tree, element, step)]),
          )
        : tree.elements;
      const matches = search(tree, step, candidates);
      if (matches.length > 0 || step.kind !== 'role' || step.role !== 'treeitem') return matches;
      // A tree with columns is a grid, in which a row's first cell stands for the item.
      const items = candidates.filter((element) => indentOf(element) !== undefined);
      return search(tree, { ...step, role: 'cell' }, items);
    }
  }
}

/** An item's own check box or cells are not to be confused with those of the items under it. */
function nestedIn(tree: Tree, element: Element, step: SearchStep): Element[] {
  const wantsRows = step.kind === 'row' || (step.kind === 'role' && (step.role === 'treeitem' || step.role === 'row'));
  const wantsText = (step.kind === 'name' || step.kind === 'text') && element.aria_role === 'treeitem';
  return wantsRows || wantsText ? branchOf(tree, element) : [];
}

/** Those of the candidates that the step finds. */
export function search(tree: Tree, step: SearchStep, candidates: readonly Element[]): Element[] {
  if (step.kind === 'label') return labelled(tree, step.match, candidates);
  const matches = candidates.filter(step.kind === 'row' ? rowTest(tree, step.cells) : searchTest(step));
  if (step.kind === 'title') return withoutWrappers(tree, matches);
  if (step.kind === 'text') return withoutLabels(tree, matches, 'text');
  if (step.kind === 'name') return withoutLabels(tree, ownNamesFirst(matches), 'name');
  return step.kind === 'role' && step.name ? ownNamesFirst(matches) : matches;
}

function searchTest(step: Exclude<SearchStep, { kind: 'row' }>): Test {
  switch (step.kind) {
    case 'id':
      return (element) => element.id === step.id;
    case 'role':
      return roleTest(step);
    case 'properties': {
      const { className, type } = step;
      const classIs = className && identifierTest(className);
      return (element) => (!type || element.type === type) && (!classIs || classIs(element.class_name));
    }
    case 'testId': {
      const idIs = identifierTest(step.match);
      return (element) => idIs(element.automation_id);
    }
    case 'text':
    case 'title':
    case 'altText':
    case 'placeholder': {
      const has = matcher(step.match, 'exact' in step.match ? 'whole' : 'part');
      const read = TEXTS[step.kind];
      return (element) => {
        const text = read(element);
        return Boolean(text && has(text));
      };
    }
    default: {
      const is = matcher(step.match, 'whole');
      return (element) => is(element.name);
    }
  }
}

function identifierTest(match: TextMatch): (identifier: string | undefined) => boolean {
  const is = 'text' in match ? (text: string) => text === match.text : matcher(match, 'whole');
  return (identifier) => identifier !== undefined && is(identifier);
}

function roleTest({ role, name, description, checked, pressed, selected, expanded, disabled }: RoleStep): Test {
  const roles = new Set([role, ...(KIN[role] ?? [])]);
  const nameIs = name && matcher(name, 'whole');
  const isDescribed = description && searchTest({ kind: 'title', match: description });
  const on = checked ?? pressed;
  // What only may have the role has it for a locator that also names it, and never adds to a count of that role.
  const hasRole = ({ aria_role: own, attributes }: Element): boolean | undefined =>
    roles.has(own) ||
    attributes?.alsorole === role ||
    (name !== undefined && attributes?.mayberole?.split(' ').includes(role));
  return (element) =>
    hasRole(element) === true &&
    (!nameIs || nameIs(element.name)) &&
    (!isDescribed || isDescribed(element)) &&
    (on === undefined || on === hasState(element, 'checked')) &&
    (selected === undefined || selected === hasState(element, 'selected')) &&
    (expanded === undefined || hasState(element, expanded ? 'expanded' : 'collapsed')) &&
    (disabled === undefined || disabled !== element.is_enabled);
}

function filterTest(tree: Tree, { has, hasNot, hasText, hasNotText, visible }: FilterStep): Test {
  const holds = (selector: Selector, element: Element) => query(tree, selector, [element]).length > 0;
  const says = (match: TextMatch): Test => {
    const found = matcher(match, 'part');
    return (element) =>
      found(tree.text(element)) ||
      [element, ...tree.descendants(element)].some((each) => found(ownName(each)) || found(ownText(each)));
  };
  const [wanted, unwanted] = [hasText && says(hasText), hasNotText && says(hasNotText)];
  return (element) =>
    !(visible && hasState(element, 'clipped')) &&
    (!has || holds(has, element)) &&
    !(hasNot && holds(hasNot, element)) &&
    (!wanted || wanted(element)) &&
    !unwanted?.(element);
}

/** A whole title wins over a part of one, so that `Save` can be told from `Save As`. */
function windowsTitled(tree: Tree, match: TextMatch): Element[] {
  const titled = (extent: 'whole' | 'part') => {
    const matches = matcher(match, extent);
    return tree.roots().filter((root) => {
      const window = tree.windowOf(root);
      return window && isFramed(window) && matches(window.title || root.name);
    });
  };
  const whole = titled('whole');
  return whole.length > 0 ? whole : titled('part');
}

/** A control and its own label are one match, the control. For a text, a mere container gives way to what it holds. */
function withoutLabels(tree: Tree, matches: Element[], by: 'name' | 'text'): Element[] {
  if (matches.length < 2) return matches;
  const matched = new Set(matches);
  const labels = new Set(
    by === 'name' ? matches.flatMap((element) => (element.label ? canonical(element.label) : [])) : [],
  );
  const dropped = new Set<Element>();
  for (const element of matches) {
    const owner = tree.ancestors(element).find((above) => matched.has(above) && above.parent);
    const isLabel = LABEL_ROLES.has(element.aria_role) && !element.label;
    const ownsIt =
      owner && isLabel && (isControl(owner.aria_role) || canonical(owner.name) === canonical(element.name));
    if (ownsIt || (isLabel && labels.has(canonical(element.name)))) dropped.add(element);
    // A row that is named by its only cell is that cell.
    else if (owner && (by === 'text' || owner.aria_role === 'row')) dropped.add(owner);
  }
  return matches.filter((element) => !dropped.has(element));
}

/** A name that is borrowed from a tooltip never competes with one that the app gave. */
function ownNamesFirst(matches: Element[]): Element[] {
  const own = matches.filter((element) => ownName(element) === element.name);
  return own.length > 0 ? own : matches;
}

/** A tool bar may hang a tooltip on a box around a button. The two are one match, the button. */
function withoutWrappers(tree: Tree, matches: Element[]): Element[] {
  const wrappers = new Set(
    matches.flatMap((element) =>
      tree.ancestors(element).filter((above) => above.aria_role === 'generic' && above.help_text === element.help_text),
    ),
  );
  return matches.filter((element) => !wrappers.has(element));
}

function inOrder(tree: Tree, elements: Element[]): Element[] {
  return [...new Set(elements)].sort((a, b) => tree.position(a) - tree.position(b));
}

function goesByText(selector: Selector = []): boolean {
  return selector.some((step) => {
    if (step.kind === 'filter')
      return step.hasText || step.hasNotText || goesByText(step.has) || goesByText(step.hasNot);
    return 'other' in step ? goesByText(step.other) : step.kind === 'text' || step.kind === 'textRange';
  });
}

/**
 * The parts of the tree that the selector searches, and that are not whole. If there are any, finding nothing proves
 * nothing.
 */
export function blindSpots(tree: Tree, selector: Selector): Element[] {
  const readsText = goesByText(selector);
  const blind = tree.elements.filter((element) => {
    if (hasState(element, 'cut') || (readsText && hasState(element, 'truncated'))) return true;
    const window = hasState(element, 'opaque') ? tree.windowOf(element) : undefined;
    return window !== undefined && isFramed(window);
  });
  if (blind.length === 0 || selector.some((step) => step.kind === 'or')) return blind;
  if (selector.length > 0 && selector.every(({ kind }) => ['window', 'image', 'ocr', 'nth'].includes(kind))) return [];
  const scopes = selector.length > 1 && selector[0]?.kind === 'window' ? query(tree, selector.slice(0, 1)) : undefined;
  return scopes ? blind.filter((spot) => scopes.some((scope) => tree.isWithin(spot, scope))) : blind;
}
