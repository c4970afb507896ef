import { centre, contains, LIMITS } from '../../../../../protocol/src/index.js';
import type { Application } from './application.js';
import { sameItems } from './changes.js';
import { ALL_PARTS, type Element, isPlaced, MANY_CHILDREN, opensSubmenu, Part } from './element.js';
import { isWindowed, load } from './load.js';
import { Accessible } from './queries.js';
import { UNKNOWN_ROLE } from './roles.js';
import { readRows } from './rows.js';

const GLANCE = Part.role | Part.states;
const LABEL_PARTS = Part.role | Part.name;
/** What a toolkit may change without a word. */
const VOLATILE = ALL_PARTS & ~(Part.role | Part.details);

const STRAY_ROLES = new Set(['menu', 'listbox', 'tooltip']);

export interface WalkOptions {
  /** The tree is put together anew, even if no read finds a change. */
  thorough: boolean;
  readsAll: boolean;
  /** The app's windows have moved, opened or closed since the last scan. */
  windowsChanged: boolean;
  hasPopups: boolean;
  hasTooltip: boolean;
  /** The caller has named the elements that its answer rests on, and aims no input by this scan. */
  hasDoubts: boolean;
}

interface Place {
  parent: Element | undefined;
  depth: number;
  /** Inside a viewport that has more content than it shows. */
  scrolled: boolean;
  /** For the whole window: how many more elements may be read, and how many answers are awaited. */
  budget: { elements: number; underWay: number };
}

function top(): Place {
  return { parent: undefined, depth: 0, scrolled: false, budget: { elements: LIMITS.elements, underWay: 0 } };
}

/**
 * Brings an application's kept elements up to date, and gives the top-level ones that show. `isWalked` is false if they
 * are as the last walk left them, but for those that `app.changes` has as touched.
 */
export async function refresh(
  app: Application,
  options: WalkOptions,
): Promise<{ shown: Element[]; isWalked: boolean }> {
  const topLevels = await app.topLevels();
  const walk = new Walk(app, options);
  if (options.windowsChanged) for (const element of topLevels) element.stale |= VOLATILE;
  const { reads, hasDueRows } = walk.readDue();
  const isCalm = !(options.thorough || options.windowsChanged || options.hasPopups || options.hasTooltip || hasDueRows);
  if (app.isReadByEvents && isCalm && sameItems(topLevels, app.walked)) {
    await allOrFirstError(reads.splice(0));
    if (!app.changes.isReshaped) return { shown: topLevels.filter((element) => element.shown), isWalked: false };
  }
  app.epoch++;
  app.walked = [...topLevels];
  // What the walk itself reads counts as a change for the next scan, so that nothing read meanwhile is missed.
  app.changes.clear();
  await allOrFirstError([...reads, ...walk.run(topLevels)]);
  await walk.cellWidgets();
  if ((options.hasPopups || options.hasTooltip) && !app.toolkit.listsEveryPopup)
    topLevels.push(...(await walk.strayPopups()));
  await app.toolkit.afterWalk?.(app, topLevels);
  for (const [path, element] of app.elements) if (element.used !== app.epoch) app.elements.delete(path);
  return { shown: topLevels.filter((element) => element.shown), isWalked: true };
}

/** No read may outlive a scan that failed, and run into the next one. */
async function allOrFirstError(reads: Promise<void>[]): Promise<void> {
  for (const read of await Promise.allSettled(reads)) if (read.status === 'rejected') throw read.reason;
}

class Walk {
  readonly #app: Application;
  readonly #options: WalkOptions;

  constructor(app: Application, options: WalkOptions) {
    this.#app = app;
    this.#options = options;
  }

  /** All that is known to be due is asked for at once, rather than level by level as the walk gets there. */
  readDue(): { reads: Promise<void>[]; hasDueRows: boolean } {
    const reads: Promise<void>[] = [];
    let hasDueRows = false;
    for (const element of this.#app.elements.values()) {
      element.stale |= this.#doubted(element);
      const due = element.stale & element.wanted;
      hasDueRows ||= element.window !== undefined && (due & Part.rows) !== 0;
      const read = due & ~Part.rows ? load(this.#app, element, due & Part.role ? GLANCE : due) : element.loading;
      // Its other parts are read once its role is known.
      if (read) reads.push(due & Part.role ? read.then(() => this.#readRest(element, due)) : read);
    }
    this.#app.hasNewcomer = false;
    return { reads, hasDueRows };
  }

  #readRest(element: Element, due: number): Promise<void> | undefined {
    return this.#app.changes.isReshaped || !this.#app.isReadByEvents ? undefined : load(this.#app, element, due);
  }

  run(topLevels: Element[]): Promise<void>[] {
    for (const element of this.#app.elements.values()) {
      element.wanted = 0;
      // What has changed may have pushed these about.
      if (this.#options.hasDoubts && this.#trustsCaption(element)) element.stale |= Part.rect;
    }
    for (const element of topLevels) element.used = this.#app.epoch;
    return topLevels.map((element) => this.#visit(element, top()));
  }

  /** Puts each widget that lies on a view, but that the toolkit does not list, into the cell under it. */
  async cellWidgets(): Promise<void> {
    const found = (await this.#app.toolkit.findCellWidgets?.(this.#app)) ?? [];
    await Promise.all(
      found.map(async ([widget, view]) => {
        await this.#need(widget, GLANCE | Part.rect);
        const { rect } = widget;
        const cell = isPlaced(rect) && view.members().find((each) => each.rect && contains(each.rect, centre(rect)));
        if (!cell || cell.role.type === 'HeaderItem') return;
        if (!cell.children.includes(widget)) cell.children.push(widget);
        await this.#visit(widget, { ...top(), parent: cell });
      }),
    );
  }

  /** The open menus, lists and tooltips that no top-level element leads to. */
  async strayPopups(): Promise<Element[]> {
    const { strays, epoch } = this.#app;
    const candidates = await Promise.all([...strays].map(async (path) => ({ path, popup: await this.#popupOf(path) })));
    const popups: Element[] = [];
    // In the order in which they opened, so that a submenu is found inside its menu.
    for (const { path, popup } of candidates) {
      if (popup && popup.visited !== epoch) {
        await this.#visit(popup, top());
        popups.push(popup);
      }
      if (!popup?.shown) strays.delete(path);
    }
    return popups;
  }

  async #popupOf(path: string): Promise<Element | undefined> {
    const app = this.#app;
    let element = app.elementFor({ busName: app.busName, path });
    if (element) await this.#need(element, GLANCE);
    if (element && (element.role.type === 'MenuItem' || opensSubmenu(element))) {
      element = app.elementFor(await app.ask(element, Accessible.parent));
      if (element) await this.#need(element, GLANCE);
    }
    const isPopup = element && STRAY_ROLES.has(element.role.role);
    return element && isPopup && !opensSubmenu(element) ? element : undefined;
  }

  #doubted(element: Element): number {
    const { readsAll, windowsChanged, hasPopups, hasTooltip, hasDoubts } = this.#options;
    if (readsAll) return ALL_PARTS;
    // A view has no role while it has no model, and need not say when it gets one.
    if (element.role === UNKNOWN_ROLE && element.shown) return ALL_PARTS;
    // A box without a name gets one only through a call that sends an event.
    const isBox = element.role.role === 'generic' && element.name === '';
    if (!this.#app.toolkit.reportsChanges) {
      if (this.#trustsCaption(element) && !windowsChanged) return hasDoubts ? 0 : Part.rect;
      const isCounted = this.#app.isReadByEvents && element.children.length > MANY_CHILDREN && !this.#app.hasNewcomer;
      return VOLATILE & ~(isBox ? Part.name : 0) & ~(isCounted ? Part.children : 0);
    }
    // One tooltip window serves all widgets.
    if (hasTooltip && element.closest(({ role }) => role.role === 'tooltip')) return VOLATILE;
    // Menus are filled, placed and scrolled as they open, partly before they can send events.
    const isMenu = element.role.role === 'menu' || (element.role.type === 'MenuItem' && hasPopups);
    if (isMenu && (hasPopups || windowsChanged)) return VOLATILE;
    // A guest toolkit learns where it is from the pointer's first motion, and does not say so.
    if (element.role.native === 'root pane') return Part.rect;
    // No event says that a scroll bar's range has changed, or that a popup has taken the focus or given it back.
    if (element.role.role === 'scrollbar') return Part.content;
    const mayHaveFocus = element.claimsFocus || element.states.has('focused');
    element.hasHadFocus ||= mayHaveFocus;
    return mayHaveFocus || (element.hasHadFocus && (hasPopups || windowsChanged)) ? Part.states : 0;
  }

  /** For a label or a push button that shows, and does not have the focus. */
  #trustsCaption({ role, states, shown, children }: Element): boolean {
    if (!this.#app.toolkit.reportsCaptions || !this.#app.isReadByEvents) return false;
    const isPlain =
      (role.native === 'label' && !states.has('focusable')) ||
      (role.native === 'push button' && !states.has('checkable'));
    return isPlain && shown && children.length === 0 && !states.has('focused');
  }

  #need(element: Element, parts: number): Promise<void> | undefined {
    element.wanted |= parts;
    element.used = this.#app.epoch;
    return load(this.#app, element, parts);
  }

  async #visit(element: Element, place: Place): Promise<void> {
    const app = this.#app;
    if (element.visited === app.epoch) return;
    if (element.visited !== 0 && element.parent !== place.parent && app.toolkit.reusesPaths) element.stale = ALL_PARTS;
    element.visited = app.epoch;
    element.parent = place.parent;
    element.cut = false;
    place.budget.underWay++;
    await this.#need(element, GLANCE);
    if (!this.#mayShow(element, place)) {
      place.budget.underWay--;
      element.shown = false;
      return;
    }
    await this.#need(element, ALL_PARTS);
    place.budget.underWay--;
    element.shown = hasRoom(app, element) && (!app.toolkit.isMapped || (await app.toolkit.isMapped(app, element)));
    if (!element.shown) return;
    place.budget.elements--;
    const reads = element.labels.map((label) => this.#need(label, LABEL_PARTS));
    if (this.#showsChildren(element)) reads.push(this.#visitInside(element, place));
    else for (const child of element.children) this.#skip(child);
    await Promise.all(reads);
  }

  /** A child stays known while its parent lists it, or it would miss the events that it is kept current by. */
  #skip(child: Element): void {
    child.used = this.#app.epoch;
    if (child.visited === this.#app.epoch) return;
    child.shown = false;
    child.stale = ALL_PARTS;
  }

  async #visitInside(element: Element, place: Place): Promise<void> {
    const app = this.#app;
    const { budget } = place;
    const inside = { parent: element, depth: place.depth + 1, scrolled: place.scrolled || overflows(element), budget };
    // A whole level is asked for at once, and could be millions before the first answer had spent any of the budget.
    if (inside.depth > LIMITS.depth || budget.elements <= 0 || budget.underWay > 2 * LIMITS.elements) {
      element.cut = true;
      for (const child of element.members()) this.#skip(child);
      return;
    }
    if (isWindowed(app, element) && (element.stale & Part.rows || !element.window)) {
      element.stale &= ~Part.rows;
      element.window = await readRows(app, element, (member) => this.#visit(member, inside));
      return;
    }
    await Promise.all(element.members().map((member) => this.#visit(member, inside)));
  }

  #mayShow(element: Element, { parent, scrolled }: Place): boolean {
    const { toolkit } = this.#app;
    const { states, role } = element;
    if (states.has('defunct')) return false;
    // An item may be called invisible when it, or what paints it, is scrolled out.
    const isItem = (role.type !== 'HeaderItem' && states.has('selectable')) || toolkit.isItem?.(element);
    if (parent && isItem && isWindowed(this.#app, parent)) return true;
    if (toolkit.isTreeItem?.(element)) return true;
    if (!states.has('visible')) return false;
    if (states.has('showing') || toolkit.omitsShowing) return true;
    if (role.role === 'scrollbar' || role.role === 'menu' || role.type === 'MenuItem') return false;
    return (
      toolkit.isOutOfView?.(element, scrolled) ?? Boolean(parent?.closest((above) => above.role.role === 'document'))
    );
  }

  #showsChildren(element: Element): boolean {
    if (element.role.native === 'page tab' && this.#app.toolkit.nestsPagesInTabs) return element.states.has('selected');
    if (this.#app.toolkit.hidesChildren?.(element)) return false;
    if (opensSubmenu(element)) return this.#options.hasPopups && element.states.has('selected');
    return element.role.content !== 'password';
  }
}

export function hasRoom(app: Application, element: Element): boolean {
  const { rect, role, states } = element;
  if (app.toolkit.isTreeItem?.(element)) return true;
  if (app.toolkit.showsOnlyIfPlaced) return isPlaced(rect);
  if (!rect || (role.role === 'tab' && rect.w > 0)) return true;
  // A GTK 3 widget that was never laid out measures 1 by 1.
  return states.has('showing') || rect.w > 1 || rect.h > 1;
}

function overflows({ role, rect, parent }: Element): boolean {
  const viewport = parent?.role.native === 'viewport' ? parent.rect : undefined;
  if (viewport && rect) return rect.w > viewport.w || rect.h > viewport.h;
  // A layout scrolls its children itself.
  return role.native !== 'viewport' && parent?.role.native === 'scroll pane';
}
