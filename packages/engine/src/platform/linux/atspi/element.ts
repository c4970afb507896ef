import { centre, contains, type Rect } from '../../../../../protocol/src/index.js';
import { UNKNOWN_ROLE } from './roles.js';
import { NO_STATES } from './states.js';

/** The parts of an element that are read, and go stale, separately. */
export const Part = {
  role: 1,
  states: 2,
  rect: 4,
  name: 8,
  children: 16,
  /** Text, range or choice. */
  content: 32,
  /** Description, id, placeholder and labels. */
  details: 64,
  /** The rows in view of a container that is too big to list. */
  rows: 128,
  /** Only how many children it has, which tells whether to list them again. */
  count: 256,
} as const;

export const ALL_PARTS = 511;

/** A toolkit may take a time that grows with the square of their number to list more children than this. */
export const MANY_CHILDREN = 100;

/** Of a grid with more columns than this, only the cells in view are read. */
export const MAX_COLUMNS = 64;
/** With more than this, the same goes for its headers. */
export const MAX_HEADERS = 1000;

export interface Row {
  index: number;
  cells: Element[];
}

/** What was read of a container whose children are fetched by position. */
export interface RowWindow {
  /** Whether the rows come from the Table interface. Otherwise each row is one child. */
  tabular: boolean;
  /** Whether the rows' indexes are their places in the whole list, and not among the widgets that it has made. */
  isNumbered: boolean;
  rowCount: number;
  columnCount: number;
  firstColumn: number;
  firstHeader: number;
  headers: (Element | undefined)[];
  rows: Row[];
}

/** What is kept of one accessible object, in the toolkit's own terms and coordinates. */
export class Element {
  key: string;
  readonly busName: string;
  readonly path: string;
  /** The {@link Part}s that have to be read before they are used. */
  stale: number = ALL_PARTS;
  /** The parts that the last scan needed. */
  wanted = 0;
  loading: Promise<void> | undefined;
  /** The last scan that walked over it, and the last that used it at all. */
  visited = 0;
  used = 0;
  parent: Element | undefined;
  shown = false;
  cut = false;
  /** Whether another element has named it as its label. */
  isLabel = false;
  hasHadFocus = false;
  /** Its last word on the focus was that it has it. Its states may follow later, with no further event. */
  claimsFocus = false;
  /** Whether it fills a page of a GTK 4 stack. Undefined until that has been asked. */
  isOnPage: boolean | undefined;

  role = UNKNOWN_ROLE;
  states = NO_STATES;
  /** Undefined without a Component interface. */
  rect: Rect | undefined;
  /** Where it has to be, if the toolkit does not say. */
  assumedRect: Rect | undefined;
  name = '';
  description = '';
  id = '';
  placeholder = '';
  labels: Element[] = [];
  text: string | undefined;
  textLength = 0;
  range: { now: number; min: number; max: number } | undefined;
  childCount: number | undefined;
  children: Element[] = [];
  window: RowWindow | undefined;
  /** A row that is read besides those in view, where the toolkit gives no way to scroll to it. */
  pinnedRow: number | undefined;
  /** On the first cell of a tree's row: how deep it lies, in any unit. */
  indent: number | undefined;

  constructor(busName: string, path: string) {
    this.key = `${busName}${path}`;
    this.busName = busName;
    this.path = path;
  }

  /** The elements that were read as part of this one. */
  members(): Element[] {
    if (!this.window) return this.children;
    return [
      ...this.window.headers.filter((header) => header !== undefined),
      ...this.window.rows.flatMap((row) => row.cells),
    ];
  }

  /** The nearest of this element and its ancestors that passes the test. */
  closest(test: (element: Element) => boolean): Element | undefined {
    for (let element: Element | undefined = this; element; element = element.parent) {
      if (test(element)) return element;
    }
    return undefined;
  }

  markSubtree(parts: number): void {
    this.stale |= parts;
    for (const member of this.members()) if (member.parent === this) member.markSubtree(parts);
  }
}

/** GTK 3 puts what is off the screen at the lowest 32-bit integer, and a tab without a label at a size of -1. */
export function isPlaced(rect: Rect | undefined): rect is Rect {
  return rect !== undefined && rect.w > 0 && rect.h > 0 && rect.x > -(2 ** 30) && rect.y > -(2 ** 30);
}

/** ATK gives a menu item that opens a submenu the role of a menu, and the submenu's items as its children. */
export function opensSubmenu(element: Element): boolean {
  return (
    element.role.native === 'menu' && (element.states.has('selectable') || element.parent?.role.role === 'menubar')
  );
}

/** Whether an element is a tab in a strip that has no room for all, and that brings one into view by opening it. */
export function isTabOfFullStrip({ role, parent }: Element): boolean {
  if (role.role !== 'tab' || !parent || !isPlaced(parent.rect)) return false;
  const strip = parent.rect;
  return parent.children.some(({ shown, rect }) => shown && isPlaced(rect) && !contains(strip, centre(rect)));
}

/** A spreadsheet's cell is named by its address, and has what it shows as its text. */
export function isSheetCell({ role, parent }: Element): boolean {
  return role.role === 'cell' && parent?.parent?.role.native === 'document spreadsheet';
}
