import {
  type AriaRole,
  COLLECTIONS,
  canonical,
  centre,
  contains,
  type Direction,
  type Element,
  ITEMS,
  isControl,
  isEmpty,
  MENU_ITEMS,
  matcher,
  ownName,
  type TextMatch,
  type Tree,
} from '../../../../protocol/src/index.js';
import { gapTo, landmarksBetween, nearestTo, perTree, rectSeenFrom } from './layout.js';

const FIELDS = new Set<AriaRole>(['textbox', 'combobox', 'spinbutton', 'slider', 'progressbar', ...COLLECTIONS]);
const TOGGLES = new Set<AriaRole>(['checkbox', 'radio', 'switch']);
/** In pixels at the scale of 1: the most that lies between a field and a label above it, and the height of a line. */
const REACH = 24;
const LINE = 40;

/** A field's reason to take a text for its label. */
interface Claim {
  label: Element;
  field: Element;
  /** How deep the nearest box lies that holds both. What is boxed together belongs together. */
  depth: number;
}

/** A label without the colon after it, or the star of a field that is required. */
export function bareLabel(text: string): string {
  const marks = /[\s:：*]{1,6}$/;
  return text.trimEnd().replace(marks, '');
}

function isToggle({ aria_role: role, attributes }: Element): boolean {
  return TOGGLES.has(role) || attributes?.alsorole === 'switch';
}

/** The label that the app has tied to the element, or failing that the name of a field. */
function tiedLabel(element: Element): string {
  const { aria_role: role, label } = element;
  if (MENU_ITEMS.has(role)) return '';
  return label ?? (isControl(role) && (FIELDS.has(role) || isToggle(element)) ? ownName(element) : '');
}

/** What `getByLabel` finds among the candidates. A guess never competes with what the app has said in so many words. */
export function labelled(tree: Tree, match: TextMatch, candidates: readonly Element[]): Element[] {
  const is = matcher(match, 'whole');
  const isBare = matcher('text' in match ? { ...match, text: bareLabel(match.text) } : match, 'whole');
  const says = (text: string | undefined) => Boolean(text && (is(text) || isBare(bareLabel(text))));
  const tests: ((element: Element) => boolean)[] = [
    (element) => tiedLabel(element) !== '' && is(tiedLabel(element)),
    (element) => says(tiedLabel(element)) || says(labelBeside(tree, element)),
    (element) => !element.label && takesLabel(element.aria_role) && is(ownName(element)),
  ];
  for (const test of tests) {
    const matches = candidates.filter(test);
    if (matches.length > 0) return withoutRows(tree, matches);
  }
  return [];
}

function takesLabel(role: AriaRole): boolean {
  return (isControl(role) || COLLECTIONS.has(role)) && !MENU_ITEMS.has(role);
}

/** A row in a list of settings has the label of the control in it. */
function withoutRows(tree: Tree, matches: Element[]): Element[] {
  const isRow = ({ aria_role: role }: Element) => role === 'cell' || (ITEMS.has(role) && role !== 'treeitem');
  return matches.filter((match, index) => {
    const next = matches[index + 1];
    return !(isRow(match) && next && tree.isWithin(next, match));
  });
}

/** The text that a person would take for the label of a field that has none tied to it. */
export function labelBeside(tree: Tree, element: Element): string | undefined {
  return FIELDS.has(element.aria_role) || isToggle(element) ? pairs(tree).get(element) : undefined;
}

const pairs = perTree((tree) => {
  const best = new Map<Element, Claim[]>();
  const shown = new Set(tree.elements.filter(isText).map(({ name }) => canonical(name)));
  const isTied = ({ label }: Element) => label !== undefined && shown.has(canonical(label));
  const fields = tree.elements.filter((element) => isField(tree, element));
  for (const field of fields) {
    const claim = claimOf(tree, field);
    if (claim && !best.get(claim.label)?.push(claim)) best.set(claim.label, [claim]);
  }
  const labels = new Map<Element, string>();
  for (const [label, claims] of best) {
    // A meter under a password field only goes with it.
    const rank = ({ depth, field }: Claim) => (field.aria_role === 'progressbar' ? 0 : depth);
    const highest = Math.max(...claims.map(rank));
    const rivals = claims.filter((claim) => rank(claim) === highest).map(({ field }) => field);
    const ways = (['rightOf', 'below'] as const).map((direction) => nearestTo(tree, label, direction, rivals));
    const winners = ways.find((nearest) => nearest.length > 0) ?? rivals;
    for (const field of winners) if (!isTied(field)) labels.set(field, label.name);
  }
  return labels;
});

function isText({ aria_role: role, name }: Element): boolean {
  return role === 'text' && name !== '';
}

/** The text inside a combo box or a spin box is a part of that. */
function isField(tree: Tree, element: Element): boolean {
  const role = element.aria_role;
  if (!FIELDS.has(role) && !(isToggle(element) && !ownName(element))) return false;
  return !tree.ancestors(element).some((above) => FIELDS.has(above.aria_role) && isControl(above.aria_role));
}

function claimOf(tree: Tree, field: Element): Claim | undefined {
  const ancestors = tree.ancestors(field);
  const wrapper = ancestors.find(isText);
  if (wrapper) return { label: wrapper, field, depth: ancestors.length };
  const sides: Direction[] = isToggle(field) ? ['leftOf', 'rightOf'] : ['leftOf', 'above'];
  const labels = isEmpty(field.rect) ? [] : sides.flatMap((side) => textNextTo(tree, field, side) ?? []);
  const box = soleBoxOf(tree, field, ancestors);
  // A box with no room for a title is a control made of parts, whose name nobody sees.
  const hasTitle = box && (labels.length === 0 || box.rect.y < field.rect.y);
  const claims = [...labels, ...(hasTitle ? [box] : [])].map((label) => {
    const depth = ancestors.length - ancestors.findIndex((above) => tree.isWithin(label, above));
    return { label, field, depth };
  });
  const [first, second] = claims;
  // Between two texts, a box without a name belongs to the closer one.
  if (first && second && first.depth === second.depth && isToggle(field)) {
    const gap = gapTo(tree, field, 'rightOf', second.label) ?? Infinity;
    if (gap < (gapTo(tree, field, 'leftOf', first.label) ?? 0)) return second;
  }
  return claims.toSorted((a, b) => b.depth - a.depth)[0];
}

/** The text on one side of a field, with no other control between them. */
function textNextTo(tree: Tree, field: Element, side: Direction): Element | undefined {
  const scale = tree.windowOf(field)?.scale ?? 1;
  const { y, h } = field.rect;
  // An editor that is scrolled starts above its viewport.
  const tops = [field, ...tree.viewports(field)].map(({ rect }) => rect.y);
  const above = () => tops.flatMap((top) => landmarksBetween(tree, top - REACH * scale, top));
  const around = side === 'above' ? above() : landmarksBetween(tree, y, y + h);
  // A button at the far end of the label's own line does not stand between them.
  const isOnLine = ({ aria_role: role, rect }: Element) =>
    role === 'button' &&
    around.some((text) => isText(text) && text.rect.x < rect.x && contains(rect, { ...rect, y: centre(text.rect).y }));
  const nearest = nearestTo(tree, field, side, side === 'above' ? around.filter((each) => !isOnLine(each)) : around);
  const isLabel = (text: Element) =>
    isText(text) && !tree.ancestors(text).some((above) => isControl(above.aria_role) && !tree.isWithin(field, above));
  const texts = nearest.filter(isLabel);
  if (side === 'above') {
    const near = texts.filter((text) => (gapTo(tree, field, side, text) ?? 0) <= REACH * scale);
    return near.toSorted((a, b) => a.rect.x - b.rect.x)[0];
  }
  // Beside a tall field, a label stands at the first line or in the middle. A title stands above its subtitle.
  const isLevel = (text: Element) => {
    const [own, level] = [rectSeenFrom(tree, field, text), centre(text.rect).y];
    return level < own.y + LINE * scale || Math.abs(level - centre(own).y) <= text.rect.h / 2;
  };
  return texts.filter(isLevel).toSorted((a, b) => a.rect.y - b.rect.y)[0];
}

/** A titled frame around this one field is its label. */
function soleBoxOf(tree: Tree, field: Element, ancestors: Element[]): Element | undefined {
  const box = ancestors.find((above) => above.aria_role === 'group' && above.name);
  if (!box) return undefined;
  for (let position = tree.position(box) + 1; ; position++) {
    const other = tree.elements[position];
    if (!other || !tree.isWithin(other, box)) return box;
    if (tree.isWithin(other, field)) continue;
    const isTitle = other.aria_role === 'text' && other.name === box.name;
    if (FIELDS.has(other.aria_role) || (ownName(other) && !isTitle && other.aria_role !== 'scrollbar'))
      return undefined;
  }
}
