import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { dirname } from 'node:path';
import { type AriaRole, isEmpty, type Rect } from '../../../../../protocol/src/index.js';
import { swingTooltip } from '../../java/texts.js';
import { starterOptions, toolOptions, writeStarter } from '../../java/tool-options.js';
import type { LaunchRequest } from '../../seam.js';
import { type Element, isPlaced, isTabOfFullStrip, MAX_HEADERS, type RowWindow } from '../atspi/element.js';
import { KINDS, type Kind } from '../atspi/kinds.js';
import { Accessible, Component, type Reference, Selection } from '../atspi/queries.js';
import { atk } from './atk.js';
import type { App, Toolkit } from './toolkit.js';

const PARENT_COORDINATES = 2;
const ATTEMPTS = 4;
const KINDS_IN_MENU: Partial<Record<AriaRole, Kind>> = { checkbox: KINDS.menuCheckBox, radio: KINDS.menuRadio };
const WRAPPER = 'org.GNOME.Accessibility.AtkWrapper';

/** Where distributions put the wrapper's two halves. */
const PLACES = [
  { jar: '/usr/share/java/java-atk-wrapper.jar', library: `/usr/lib/${machine()}-linux-gnu/jni/libatk-wrapper.so` },
  ...['/usr/lib64/java-atk-wrapper', '/usr/lib/java-atk-wrapper'].map((folder) => ({
    jar: `${folder}/java-atk-wrapper.jar`,
    library: `${folder}/libatk-wrapper.so`,
  })),
];

/** Swing and AWT, as Java's ATK wrapper shows them. */
export const swing: Toolkit = {
  ...atk,
  signature: /^j2se/i,
  launch: {
    adjustEnv: (env, request) => withAtkWrapper(withUserHome(env), request),
    hint:
      'For a Java app, install libatk-wrapper-java-jni. Then let Sashwright launch it, or start it with ' +
      `-Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar and -Djavax.accessibility.assistive_technologies=${WRAPPER}.`,
  },
  traits: {
    wheelsSidewaysWithShift: true,
    gridsTellFocus: true,
    stacking: 'firstOnTop',
    clipsChildren: true,
    emptyMeansHidden: true,
  },
  labelsHaveText: false,
  losesAstralText: true,
  readChildren,
  readExtents,
  readChoice,
  afterWalk,
  // A tree's items are labels.
  hidesChildren: ({ role, states }) => role.native === 'label' && !states.has('expanded'),
  isTreeItem,
  kindOf(element) {
    const { parent, role, window } = element;
    if (parent?.role.native === 'list') return KINDS.option;
    if (isTreeItem(element)) return KINDS.treeItem;
    if (parent?.role.native === 'popup menu') return KINDS_IN_MENU[role.role];
    return role.native === 'table' && window?.tabular ? KINDS.grid : undefined;
  },
  repairNode(node, { role }) {
    if (role.native === 'internal frame') node.states.push('subwindow');
    node.helpText = swingTooltip(node.helpText);
    if (node.role === 'tooltip') node.name ||= node.helpText ?? '';
    // It names a field after its label, and does not say so.
    if (node.name && ['textbox', 'listbox', 'spinbutton', 'slider'].includes(node.role)) node.label ??= node.name;
    if (node.type === 'MenuItem' && role.type !== 'MenuItem') node.attributes = { alsorole: role.role };
    // A cell or an item has the role of what paints it.
    if (role.role === 'checkbox' && !node.states.includes('checkable')) node.states.push('checkable');
  },
  // A pane of HTML repeats its text in a field for each of its elements, and gives those no place.
  shapeChildren: (children, { role }) => children.filter((child) => role !== 'textbox' || !isEmpty(child.rect)),
  listsEveryPopup: true,
  keepsPopupsApart: true,
  // Asking a list for its rows would put a warning on the app's stderr.
  hasBareTables: true,
  isWindowed: ({ role }) => role.native === 'list' || role.native === 'table',
  // Items and cells take their states from the component that paints them, which never shows.
  isItem: () => true,
  readCell: whileAlive,
  keyRows,
  ignoresValues: true,
  async scrollTo(app, element) {
    const { parent } = element;
    if (!parent || !isTabOfFullStrip(element)) return false;
    return (await app.command(parent, Selection.select, parent.children.indexOf(element))) === true;
  },
};

function isTreeItem({ parent }: Element): boolean {
  return parent?.closest((above) => above.role.native === 'tree') !== undefined;
}

/** A JVM takes its home folder from the list of users, and not from HOME. */
function withUserHome(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...env, JAVA_TOOL_OPTIONS: toolOptions([`-Duser.home=${env.HOME}`], env.JAVA_TOOL_OPTIONS) };
}

/** The environment in which any JVM that an app starts loads the ATK wrapper. Unchanged on a machine without it. */
export function withAtkWrapper(
  env: NodeJS.ProcessEnv,
  request: Pick<LaunchRequest, 'stdoutFile'>,
  places = PLACES,
): NodeJS.ProcessEnv {
  const wrapper = places.find(({ jar, library }) => existsSync(jar) && existsSync(library));
  if (!wrapper) return env;
  const options = [
    ...starterOptions(WRAPPER, [writeStarter(request), wrapper.jar]),
    // The JVM appends this to its own path. Only the distribution's JDK has a link to the library there.
    `-Dsun.boot.library.path=${dirname(wrapper.library)}`,
  ];
  return { ...env, JAVA_TOOL_OPTIONS: toolOptions(options, env.JAVA_TOOL_OPTIONS) };
}

/** A popup is listed twice: under what opened it, and where it is drawn. Only the second gives its place. */
async function readChildren(app: App, element: Element): Promise<Reference[]> {
  if (element.role.native === 'menu') return [];
  for (let attempt = 1; ; attempt++) {
    // The wrapper fetches them one by one, so a popup that opens in front of them meanwhile pushes the last one out.
    const [children = [], count] = await Promise.all([
      app.ask(element, Accessible.children),
      app.ask(element, Accessible.childCount),
    ]);
    if (children.length === count || attempt === ATTEMPTS)
      return children.slice(element.role.role === 'combobox' ? 1 : 0);
  }
}

/**
 * The wrapper adds an element's offset to its accessible parent's corner. For a popup and its items that parent is what
 * opened the popup, while the offset is from what they are drawn in.
 */
async function readExtents(app: App, element: Element): Promise<Rect | undefined> {
  if (element.assumedRect) return element.assumedRect;
  const { parent } = element;
  const isInPopup = element.role.native === 'popup menu' || parent?.role.native === 'popup menu';
  if (!parent || !isInPopup) {
    const rect = await app.ask(element, Component.extents, app.coordinates);
    // A table without rows has no height, though its headers and its pane show.
    const isEmptyTable = element.role.native === 'table' && parent?.role.native === 'viewport' && !isPlaced(rect);
    return isEmptyTable ? readExtents(app, parent) : rect;
  }
  const [offset, corner] = await Promise.all([
    app.ask(element, Component.extents, PARENT_COORDINATES),
    readExtents(app, parent),
  ]);
  return isPlaced(offset) && corner ? { ...offset, x: corner.x + offset.x, y: corner.y + offset.y } : offset;
}

/** A box gives the item that the pointer was last over, even after its list has closed. Only `IsChildSelected` is true to the choice. */
async function readChoice(app: App, box: Element): Promise<Reference | undefined> {
  const lit = await app.ask(box, Selection.selected, 0);
  const isChosen = (index: number) => app.ask(box, Selection.isSelected, index);
  if (!lit || (await isChosen((await app.ask(lit, Accessible.indexInParent)) ?? -1))) return lit;
  const list = await app.ask(lit, Accessible.parent);
  const count = (list && (await app.ask(list, Accessible.childCount))) ?? 0;
  const index = (await Promise.all(Array.from({ length: count }, (_, each) => isChosen(each)))).indexOf(true);
  return list && index >= 0 ? app.ask(list, Accessible.childAt, index) : lit;
}

/** Swing makes a cell anew whenever it is asked for one, and Java may collect it while it is being read. */
async function whileAlive(app: App, read: () => Promise<Element | undefined>) {
  for (let attempt = 1; ; attempt++) {
    const element = await read();
    const states = element && (await app.ask(element, Accessible.states));
    if ((states?.has('visible') && !states.has('defunct')) || attempt === ATTEMPTS) return element;
  }
}

/** So a cell's path says nothing about its identity. */
function keyRows({ key }: Element, { rows, firstColumn }: RowWindow): void {
  for (const { index, cells } of rows) {
    for (const [column, cell] of cells.entries()) cell.key = `${key}#${index}:${firstColumn + column}`;
  }
}

/** Completes what a walk has read, from the relations between its parts. */
async function afterWalk(app: App, topLevels: Element[]): Promise<void> {
  // A window has no rectangle of its own, and its root pane fills it.
  for (const window of topLevels) window.rect = window.children.find(({ rect }) => isPlaced(rect))?.rect ?? window.rect;
  const shown = [...app.elements.values()].filter((element) => element.shown && element.visited === app.epoch);
  await Promise.all(
    shown.map(async (element) => {
      if (element.window?.tabular) await adoptHeaders(app, element, element.window);
      if (element.role.native === 'combo box' && element.labels.length === 0) await findLabel(app, element);
      if (element.role.native === 'tree') {
        keyItems(element);
        placeItems(element);
      }
    }),
  );
}

/** Tree items too are made anew each time. */
function keyItems({ key, children }: Element): void {
  for (const [index, item] of children.entries()) {
    item.key = `${key}#${index}`;
    keyItems(item);
  }
}

/** An item that is scrolled out has no rectangle. It is taken to lie whole rows above or below those that show. */
function placeItems(tree: Element): void {
  const inOrder = (above: Element): Element[] =>
    above.children.flatMap((item) => (item.shown ? [item, ...inOrder(item)] : []));
  const items = inOrder(tree);
  const [first, last] = [items.findIndex(hasPlace), items.findLastIndex(hasPlace)];
  for (const [index, item] of items.entries()) {
    const edge = index < first ? first : last;
    const rect = items[edge]?.rect;
    if (rect && (index < first || index > last)) item.rect = { ...rect, y: rect.y + (index - edge) * rect.h };
  }
}

function hasPlace({ rect }: Element): boolean {
  return isPlaced(rect);
}

/** The wrapper names a combo box after its choice, and only the label knows that the two belong together. */
async function findLabel(app: App, box: Element): Promise<void> {
  const labels = box.parent?.children.filter(({ role, shown }) => shown && role.native === 'label') ?? [];
  const targets = await Promise.all(labels.map((label) => app.ask(label, Accessible.labelled)));
  box.labels = labels.filter((_, index) => targets[index]?.some(({ path }) => path === box.path));
}

/** A table's headers lie in a viewport of their own, without rectangles. The Table interface has only their painter. */
async function adoptHeaders(app: App, table: Element, window: RowWindow): Promise<void> {
  const view = table.parent;
  const isAbove = ({ role, rect }: Element) => role.native === 'viewport' && rect && view?.rect && rect.y < view.rect.y;
  const bar = view?.parent?.children.find(isAbove)?.children[0];
  const area = bar?.rect;
  if (!bar?.shown || !isPlaced(area)) return;
  const columns = window.rows[0]?.cells ?? [];
  const count = Math.min(bar.children.length - window.firstHeader, MAX_HEADERS);
  const width = area.w / bar.children.length;
  window.headers = await Promise.all(
    Array.from({ length: count }, async (_, column) => {
      const place = window.firstHeader + column;
      const header = await whileAlive(app, async () => {
        const entry = app.elementFor(await app.ask(bar, Accessible.childAt, place));
        if (entry) entry.name = (await app.ask(entry, Accessible.name)) ?? '';
        return entry;
      });
      if (!header) return undefined;
      const { x, w } = columns[place - window.firstColumn]?.rect ?? { x: area.x + width * place, w: width };
      const rect = { ...area, x, w };
      return Object.assign(header, { key: `${table.key}#headers:${place}`, shown: true, rect, assumedRect: rect });
    }),
  );
  if (bar.parent) bar.parent.shown = false;
}
