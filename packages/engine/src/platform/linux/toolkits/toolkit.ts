import type { Rect } from '../../../../../protocol/src/index.js';
import type { LaunchRequest, NativeNode, Traits } from '../../seam.js';
import type { Query } from '../atspi/channel.js';
import type { Element, RowWindow } from '../atspi/element.js';
import type { Kind } from '../atspi/kinds.js';
import type { Reference } from '../atspi/queries.js';

/**
 * How a toolkit differs from the default, which is `{}` and is what an unknown toolkit gets. A hook that is missing, or
 * answers undefined, leaves the matter to the shared code.
 */
export interface Toolkit {
  /** Matches the name and version that an app gives on the bus, with a space between them. */
  signature?: RegExp;
  launch?: Launch;
  /** For each of its libraries, the scale of a process that has loaded it. */
  scales?(settings: ScaleSettings): Record<string, number>;
  /** What the client may rely on in its windows. */
  traits?: Traits;

  // Reading
  /** Its events cover its changes, so that what no event has marked need not be read again. */
  reportsChanges?: boolean;
  /** Its events cover at least the names and states of labels and push buttons, though not their places. */
  reportsCaptions?: boolean;
  /** It serves clients on a socket of its own, which spares each call two trips through the bus daemon. */
  hasDirectSocket?: boolean;
  /** It answers `Properties.GetAll`. */
  hasGetAll?: boolean;
  /** Its rectangles are relative to the window, not to the screen. */
  hasWindowCoordinates?: boolean;
  /** Its hit test answers as it would route a click, and not with the first child whose rectangle holds the point. */
  hasTrueHitTest?: boolean;
  /** A label's text can differ from its name. */
  labelsHaveText?: boolean;
  /** Whether an element has a text, though its role says otherwise. */
  hasText?(element: Element): boolean;
  /** A stretch of text that holds a character beyond U+FFFF reads as empty. */
  losesAstralText?: boolean;
  /** A label that can take the focus has its links as children. */
  labelsHoldLinks?: boolean;
  /** A path that turns up under another parent is another object. */
  reusesPaths?: boolean;
  readChildren?(app: App, element: Element): Promise<Reference[]>;
  readExtents?(app: App, element: Element): Promise<Rect | undefined>;
  /** Whether the place that an element gives for a character cannot be trusted. */
  misplacesText?(app: App, element: Element, character: Rect): Promise<boolean>;
  /** The chosen item of a combo box. */
  readChoice?(app: App, box: Element): Promise<Reference | undefined>;
  /** Completes what a walk has read. */
  afterWalk?(app: App, topLevels: Element[]): Promise<void>;

  // What shows
  /** It has no state `showing`, only `visible`. */
  omitsShowing?: boolean;
  /** Only a rectangle tells what shows from what claims to. */
  showsOnlyIfPlaced?: boolean;
  /** Whether a visible element that is not showing can be scrolled to. `scrolled` is inside a viewport that overflows. */
  isOutOfView?(element: Element, scrolled: boolean): boolean;
  /** Asks whether an element that seems to show really does. */
  isMapped?(app: App, element: Element): Promise<boolean>;
  /** For trees whose items hold their children, and are called invisible once they are scrolled out. */
  isTreeItem?(element: Element): boolean;
  hidesChildren?(element: Element): boolean;
  /** Whether a window's tree has yet to be built. */
  isSkeleton?(window: NativeNode): boolean;

  // Names and shapes
  /** Repairs a name that is put together from an element's parts and its label, which then always have to be read. */
  composedName?(own: string, content: string, label: string | undefined, role: string): string;
  classNameOf?(element: Element): string | undefined;
  kindOf?(element: Element): Kind | undefined;
  /** The text that a combo box shows. `field` is the one inside it. */
  choiceOf?(box: Element, field: Element | undefined): string;
  /** `pressed` is a button under the pointer's button, and no toggle that is on. */
  pressedIsMomentary?: boolean;
  /** A page's content is inside its tab. */
  nestsPagesInTabs?: boolean;
  /** Changes a node that has no children yet. */
  repairNode?(node: NativeNode, element: Element): void;
  shapeChildren?(children: NativeNode[], node: NativeNode, element: Element): NativeNode[];

  // Popups
  /** Every popup can be reached from a window, so none has to be found by its events. */
  listsEveryPopup?: boolean;
  /** A popup is not under what opened it, and a menu is `checked` while it is open. */
  keepsPopupsApart?: boolean;
  /** Where a popup claims to lie, if not where it does: on the rectangle of its owner, or from that one's corner on. */
  misplacesPopups?: 'onOwner' | 'fromOwnerCorner';
  /** A plain panel among a window's children may be what a popup shows. */
  drawsPanelsInPopups?: boolean;
  /** Whether an element that is no menu may be drawn in a popup. */
  isPopup?(element: Element): boolean;

  // Lists, trees and grids
  /** Its rows are widgets that are bound to other records as the list scrolls. */
  recyclesRows?: boolean;
  /** A cell without a name has its texts in cells inside it. */
  nestsCells?: boolean;
  /** Only a table has the Table interface, and that gives no headers. */
  hasBareTables?: boolean;
  /** Whether an element's children are fetched by position. */
  isWindowed?(element: Element): boolean | undefined;
  /** Whether a member that was fetched by position counts, whatever its states say. */
  isItem?(member: Element): boolean;
  readCell?(app: App, read: () => Promise<Element | undefined>): Promise<Element | undefined>;
  /** The widgets that lie in the cells of views, where no cell lists them. */
  findCellWidgets?(app: App): Promise<[widget: Element, view: Element][]>;
  /** Gives lasting keys to members whose paths say nothing about their identity. */
  keyRows?(container: Element, window: RowWindow): void;
  /** Corrects the places of a grid's headers. */
  placeHeaders?(app: App, container: Element, window: RowWindow): Promise<void>;
  /** How deep a tree's item lies, in any unit, where the items are listed side by side. */
  indentOf?(app: App, item: Element, tree: Element): Promise<number | undefined>;
  /** Shapes rows that are widgets of their own. */
  shapeRows?(rows: NativeNode[], node: NativeNode, element: Element): NativeNode[];

  // Scrolling and actions
  /** Setting the value of a range or a scroll bar does nothing. */
  ignoresValues?: boolean;
  /** Nested panes are scrolled from the outside in, and not adjusted on the way back. */
  scrollsInOnePass?: boolean;
  /** The bars of a scroll pane that does not have that role. */
  scrollBarsOf?(element: Element): Element[];
  isViewport?(element: Element): boolean;
  /** What holds a scroll bar's value. */
  rangeOf?(app: App, bar: Element): Promise<Reference | undefined>;
  /** What may be a row of headers in a pane's content that is no table. */
  headersIn?(content: Element): Element[];
  /** Takes the place of `Component.ScrollTo`. False if there is no way, and undefined to have the scroll bars moved. */
  scrollTo?(app: App, element: Element): Promise<boolean | undefined>;
  /** The part of an element that has the action in its place. */
  actorFor?(element: Element, action: 'invoke' | 'expand'): Element | undefined;
}

/** What makes a toolkit draw on X11, publish its tree and show its own dialogs. Every app gets that of every toolkit. */
export interface Launch {
  /** For the whole desktop. Undefined takes a variable away. */
  env?: NodeJS.ProcessEnv;
  /** Has the last word on one app's environment. */
  adjustEnv?(env: NodeJS.ProcessEnv, request: LaunchRequest): NodeJS.ProcessEnv;
  /** By their paths in an app's fresh home. */
  files?: Record<string, string>;
  /** What to try when a window has no tree. */
  hint?: string;
}

export interface ScaleSettings {
  /** From the process's environment, or NaN. */
  variable(name: string): number;
  /** From XSETTINGS. */
  desktop(name: string): number | undefined;
  /** The scale that `Xft.dpi` comes to. */
  byDpi: number;
}

/** What a hook may use of the app that it reads. */
export interface App {
  readonly elements: ReadonlyMap<string, Element>;
  /** Paths that are known only from their events. */
  readonly strays: ReadonlySet<string>;
  readonly epoch: number;
  readonly coordinates: number;
  ask<Result>(target: { path: string }, query: Query<Result>, ...args: unknown[]): Promise<Result | undefined>;
  command(target: { path: string }, query: Query<boolean>, ...args: unknown[]): Promise<boolean | undefined>;
  elementFor(reference: Reference | undefined): Element | undefined;
}
