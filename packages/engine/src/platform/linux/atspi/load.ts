import { LIMITS, sameRect } from '../../../../../protocol/src/index.js';
import type { Application } from './application.js';
import { ALL_PARTS, type Element, isSheetCell, MANY_CHILDREN, Part } from './element.js';
import { Accessible, Text, Value } from './queries.js';
import { roleOf } from './roles.js';
import { extentsOf } from './scrolling.js';
import { NO_STATES } from './states.js';

const MAX_LISTED_MANAGED = 200;

const UNLABELLED_ROLES = new Set(['generic', 'text', 'cell', 'separator', 'scrollbar', 'menu', 'menuitem', 'img']);

/** Reads those of the parts that are stale, all at once. Undefined when there is nothing to wait for. */
export function load(app: Application, element: Element, parts: number): Promise<void> | undefined {
  if (element.loading) return element.loading.then(() => load(app, element, parts));
  const due = element.stale & parts & ~Part.rows;
  if (due === 0) return undefined;
  // Cleared first, so that an event during the read marks them again.
  element.stale &= ~due;
  // A row that is read by its number is none of the kept elements.
  const compare = element.used === 0 ? undefined : app.changes.watch(element, app.toolkit);
  element.loading = Promise.all(startReads(app, element, due)).then(
    () => {
      element.loading = undefined;
      compare?.();
    },
    (error) => {
      element.loading = undefined;
      element.stale = ALL_PARTS;
      app.changes.isReshaped = true;
      throw error;
    },
  );
  return element.loading;
}

/** Whether an element's children are fetched by position, because there may be millions. */
export function isWindowed(app: Application, element: Element): boolean {
  const count = element.childCount ?? 0;
  if (count > LIMITS.elements) return true;
  const isLong = element.role.content === 'rows' || count > MAX_LISTED_MANAGED;
  return app.toolkit.isWindowed?.(element) ?? (element.states.has('managesDescendants') && isLong);
}

function startReads(app: Application, element: Element, due: number): Promise<unknown>[] {
  const reads: Promise<unknown>[] = [];
  if (due & Part.role) reads.push(readRole(app, element));
  if (due & Part.states) reads.push(readStates(app, element));
  if (due & Part.rect) reads.push(readRect(app, element));
  if (due & Part.content && (isSheetCell(element) || app.toolkit.hasText?.(element)))
    reads.push(readText(app, element));
  else if (due & Part.content && element.role.content) reads.push(readContent(app, element));
  if (due & Part.count && !(due & Part.children)) reads.push(recount(app, element));
  if (due & Part.details && app.toolkit.hasGetAll) {
    reads.push(readProperties(app, element, due));
    return reads;
  }
  const name = due & Part.name ? readName(app, element) : undefined;
  if (name) reads.push(name);
  if (due & Part.children && mayHaveChildren(app, element)) reads.push(readChildren(app, element));
  if (due & Part.details) reads.push(readDescription(app, element), readLabelling(app, element, name));
  return reads;
}

function mayHaveChildren({ toolkit }: Application, { role, states }: Element): boolean {
  return (
    role.native !== 'label' || states.has('expandable') || (toolkit.labelsHoldLinks === true && states.has('focusable'))
  );
}

async function readRole(app: Application, element: Element): Promise<void> {
  const role = roleOf(await app.ask(element, Accessible.role));
  // How children and content are read depends on the role.
  if (role !== element.role && element.shown) element.stale |= Part.children | Part.content | Part.rows;
  element.role = role;
}

async function readStates(app: Application, element: Element): Promise<void> {
  element.states = (await app.ask(element, Accessible.states)) ?? NO_STATES;
}

async function readName(app: Application, element: Element): Promise<void> {
  element.name = (await app.ask(element, Accessible.name)) ?? '';
}

async function readRect(app: Application, element: Element): Promise<void> {
  const rect = await extentsOf(app, element);
  const moved = rect && element.rect && !sameRect(rect, element.rect);
  element.rect = rect;
  if (!moved || !app.toolkit.reportsChanges) return;
  // What is drawn in a moved window of its own moves along without an event.
  element.stale |= Part.rows;
  // It may have changed places with a sibling, which a count does not show.
  if (element.parent && element.parent.children.length > MANY_CHILDREN) element.parent.stale |= Part.children;
  for (const child of element.children) child.markSubtree(Part.rect | Part.states);
}

async function readProperties(app: Application, element: Element, due: number): Promise<void> {
  const { Name, Description, AccessibleId, ChildCount } = (await app.ask(element, Accessible.all)) ?? {};
  element.name = String(Name ?? '');
  element.description = String(Description ?? '');
  element.id = String(AccessibleId ?? '');
  await Promise.all([
    due & Part.children ? listChildren(app, element, Number(ChildCount ?? 0)) : undefined,
    readLabelling(app, element),
  ]);
}

async function readDescription(app: Application, element: Element): Promise<void> {
  const [description, id] = await Promise.all([
    app.ask(element, Accessible.description),
    app.ask(element, Accessible.id),
  ]);
  element.description = description ?? '';
  element.id = id ?? '';
}

async function readLabelling(app: Application, element: Element, nameRead?: Promise<void>): Promise<void> {
  const { role, content } = element.role;
  if (UNLABELLED_ROLES.has(role)) return;
  await nameRead;
  if (!content && element.name && !app.toolkit.composedName) return;
  const [labels, attributes] = await Promise.all([
    app.ask(element, Accessible.labels),
    role === 'textbox' || role === 'combobox' ? app.ask(element, Accessible.attributes) : undefined,
  ]);
  element.labels = app.elementsFor(labels);
  for (const label of element.labels) label.isLabel = true;
  element.placeholder = String(attributes?.['placeholder-text'] ?? attributes?.placeholder ?? '');
}

async function readChildren(app: Application, element: Element): Promise<void> {
  const known = element.childCount;
  const staysSmall =
    known !== undefined && element.role.content !== 'rows' && !element.states.has('managesDescendants');
  const skipCount = staysSmall && known > 0 && known <= LIMITS.elements;
  await listChildren(app, element, skipCount ? known : ((await app.ask(element, Accessible.childCount)) ?? 0));
}

async function recount(app: Application, element: Element): Promise<void> {
  const count = (await app.ask(element, Accessible.childCount)) ?? 0;
  if (count !== element.childCount) await listChildren(app, element, count);
}

async function listChildren(app: Application, element: Element, count: number): Promise<void> {
  element.childCount = count;
  if (isWindowed(app, element)) {
    element.children = [];
    element.stale |= Part.rows;
    return;
  }
  const list = () => app.toolkit.readChildren?.(app, element) ?? app.ask(element, Accessible.children);
  element.children = count > 0 ? app.elementsFor(await list()) : [];
  element.childCount = element.children.length;
  element.window = undefined;
}

async function readContent(app: Application, element: Element): Promise<void> {
  const { content, role } = element.role;
  if (content === 'text') await readText(app, element);
  else if (content === 'label' && app.toolkit.labelsHaveText) element.text = await app.ask(element, Text.slice, 0, -1);
  else if (content === 'range' && role === 'spinbutton')
    await Promise.all([readText(app, element), readRange(app, element)]);
  else if (content === 'range') await readRange(app, element);
  else if (content === 'choice') await readChoice(app, element);
}

async function readChoice(app: Application, box: Element): Promise<void> {
  if (!app.toolkit.readChoice) return;
  // A browser's field with suggestions is a combo box that holds its text itself.
  if (box.states.has('editable')) {
    await readText(app, box);
    if (box.text !== undefined) return;
  }
  const choice = await app.toolkit.readChoice(app, box);
  box.text = choice && (await app.ask(choice, Accessible.name));
}

async function readText(app: Application, element: Element): Promise<void> {
  const length = await app.ask(element, Text.length);
  element.textLength = length ?? 0;
  if (!length) element.text = length === 0 ? '' : undefined;
  else element.text = await readSlice(app, element, 0, Math.min(length, LIMITS.text));
}

/** A stretch that is lost is read in halves, until only the characters that cannot be read are missing. */
async function readSlice(app: Application, element: Element, start: number, end: number): Promise<string | undefined> {
  const text = await app.ask(element, Text.slice, start, end);
  if (text !== '' || !app.toolkit.losesAstralText) return text;
  if (end - start === 1) return '\ufffd';
  const middle = (start + end) >> 1;
  return (await Promise.all([readSlice(app, element, start, middle), readSlice(app, element, middle, end)])).join('');
}

export async function readRange(app: Application, element: Element): Promise<void> {
  const [now, min = 0, max = 0] = await Promise.all(
    [Value.current, Value.minimum, Value.maximum].map((query) => app.ask(element, query)),
  );
  element.range = now === undefined ? undefined : { now, min, max };
}
