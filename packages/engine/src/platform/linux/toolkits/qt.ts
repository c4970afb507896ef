import { centre } from '../../../../../protocol/src/index.js';
import { withoutMarkup } from '../../markup.js';
import { type Element, isTabOfFullStrip, type RowWindow } from '../atspi/element.js';
import { KINDS } from '../atspi/kinds.js';
import { Action, Component, Text } from '../atspi/queries.js';
import { findCellWidgets } from './qt-cell-widgets.js';
import { placeHeaders, shifted } from './qt-headers.js';
import type { Toolkit } from './toolkit.js';

const RICH_TEXT = /<(html|qt|p|b|i|u|br|em|strong|span|font|nobr|div|table|a)\b[^<>]*>/i;

/** Qt 5 and Qt 6. Qt 5 must never be sent `GetAll`: it reads past the end of that call's arguments. */
export const qt: Toolkit = {
  signature: /^qt /i,
  launch: {
    env: { QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1', QT_QPA_PLATFORM: 'xcb' },
    hint: 'Start Qt apps with QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1.',
  },
  scales({ variable, byDpi }) {
    const scale = (fallback: number) =>
      (variable('QT_SCALE_FACTOR') || 1) * (variable('QT_SCREEN_SCALE_FACTORS') || fallback);
    const followsDpi = variable('QT_ENABLE_HIGHDPI_SCALING') || variable('QT_AUTO_SCREEN_SCALE_FACTOR');
    return { libQt6Gui: scale(byDpi), libQt5Gui: scale(followsDpi ? Math.max(1, Math.round(byDpi)) : 1) };
  },
  traits: {
    jumpsBetweenSections: true,
    paintsBoxesAtStart: true,
    plainWhenOff: ['cell', 'option', 'treeitem', 'menuitem'],
    countsClicksByPlace: true,
    stacking: 'lastOnTop',
    clipsChildren: true,
    disablesChildren: true,
    listsSubwindowsByAge: true,
  },
  reportsCaptions: true,
  // A text browser has the role of a label, and no name.
  hasText: ({ role, states }) => role.native === 'label' && states.has('focusable'),
  // It gives the path of the last object that it dropped to the next one that it makes.
  reusesPaths: true,
  // Its item views claim to be visible on a hidden page, and so do hidden columns.
  showsOnlyIfPlaced: true,
  choiceOf: (box, field) => field?.text ?? box.name,
  // A plain-text editor measures every paragraph as if it were the first. It is known by having no hit test.
  async misplacesText(app, element, character) {
    const { x, y } = centre(character);
    return element.states.has('multiLine') && (await app.ask(element, Text.offsetAt, x, y, app.coordinates)) === -1;
  },
  pressedIsMomentary: true,
  repairNode(node, { role, parent, name, children }) {
    // What has no name takes that of the group box around it, which would make a second group of a mere box.
    if (parent?.role.native === 'panel' && parent.name === name && role.role === 'generic' && role.native !== 'panel')
      Object.assign(node, KINDS.pane, { name: '' });
    // A dock has this role too, but takes no focus.
    if (role.native === 'frame' && parent && node.states.includes('focusable')) node.states.push('subwindow');
    if (node.helpText && RICH_TEXT.test(node.helpText)) node.helpText = withoutMarkup(node.helpText);
    // A field without a tooltip gives its placeholder in the tooltip's place.
    if (node.role === 'textbox' && node.helpText) node.attributes = { placeholder: node.helpText, ...node.attributes };
    // A tool button lists its menu, and may open it only from an arrow at its end.
    if (node.role === 'button' && children.some((child) => child.role.role === 'menu'))
      node.attributes = { split: 'true' };
    // A menu item that is off does not say that it could be on.
    if (node.role === 'menuitem') node.attributes = { mayberole: 'menuitemcheckbox menuitemradio' };
    // A spin box never says that it can be edited.
    if (node.role === 'spinbutton' && !node.states.includes('editable')) node.states.push('editable');
    // An id is the whole path of object names.
    if (node.automationId) node.automationId = node.automationId.replace(/.*\./, '');
    // The current tab is marked as focused, wherever the focus is.
    if (node.role === 'tab')
      node.states = [...new Set(node.states.map((state) => (state === 'focused' ? 'selected' : state)))];
  },
  // A cell is invisible when it is scrolled out.
  isItem: ({ role }) => role.role === 'cell',
  keyRows,
  placeHeaders,
  readExtents: async (app, element) => shifted(element, await app.ask(element, Component.extents, app.coordinates)),
  async indentOf(app, item, tree) {
    const rect = item.rect ?? (await app.ask(item, Component.extents, app.coordinates));
    return rect && rect.x - (tree.rect?.x ?? 0);
  },
  findCellWidgets,
  scrollBarsOf,
  isViewport(element) {
    const { role, parent } = element;
    if (role.content === 'rows') return true;
    return parent?.children[0] === element && parent.role.role === 'generic' && scrollBarsOf(parent).length > 0;
  },
  async scrollTo(app, element) {
    if (isTabOfFullStrip(element)) return app.command(element, Action.run, 0);
    // It hides the scroll bars of its item views.
    return element.parent?.window ? false : undefined;
  },
};

/** A scroll area is its viewport, followed by each bar in a box of its own. */
function scrollBarsOf({ children }: Element): Element[] {
  const wrapped = children.slice(1).flatMap((box) => (box.shown && box.children.length === 1 ? box.children : []));
  return wrapped.filter(({ role }) => role.role === 'scrollbar');
}

/** Qt makes a new object each time that it is asked for a header or a tree's cell, so their paths say nothing about identity. */
function keyRows({ key, role }: Element, { headers, rows, columnCount, firstColumn }: RowWindow): void {
  for (const [column, header] of headers.entries()) if (header) header.key = `${key}#headers:${firstColumn + column}`;
  if (role.role !== 'tree') return;
  const namesakes = new Map<string, number>();
  for (const { index, cells } of rows) {
    // An item keeps its name when a branch above it opens, but not its row.
    const name = cells[0]?.name ?? '';
    namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    const place = columnCount > 1 ? index : `${name}:${namesakes.get(name)}`;
    for (const [column, cell] of cells.entries()) cell.key = `${key}#${place}:${column}`;
  }
}
