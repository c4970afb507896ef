import { elementAt } from '../../codegen/src/internal.js';
import { App, query, type Session, until } from '../../engine/src/internal.js';
import { type Point, SashwrightError, type Selector, stepsOfKind, Tree } from '../../protocol/src/index.js';
import { locatorCode } from '../../script/src/index.js';
import { detailsOf, matchOf } from './describe.js';
import { Driver } from './driver.js';
import type { Details, Match } from './messages.js';
import { parseLocator } from './parse-locator.js';
import { Watcher } from './watcher.js';

const SEARCH_MS = 20_000;

/** What these find is in no tree. */
function needsApp(selector: Selector): boolean {
  return (['image', 'ocr', 'textRange'] as const).some((kind) => stepsOfKind(selector, kind).length > 0);
}

/** One app in the inspector, and the answers about it. No secret is in any. */
export class Subject {
  readonly watcher: Watcher;
  readonly driver: Driver;
  #masked: { of: Tree; secrets: number; tree: Tree } | undefined;

  constructor(
    readonly session: Session,
    onChange: () => void,
  ) {
    this.watcher = new Watcher(session, onChange);
    this.driver = new Driver(session, onChange);
  }

  get tree(): Tree | undefined {
    const { secrets } = this.session;
    const of = this.watcher.tree;
    if (!of || secrets.count === 0) return of;
    if (this.#masked?.of !== of || this.#masked.secrets !== secrets.count)
      this.#masked = { of, secrets: secrets.count, tree: new Tree(secrets.redactFrame(of.frame)) };
    return this.#masked.tree;
  }

  describe(what: { id: string } | { point: Point }): Details | undefined {
    const [masked, real] = [this.tree, this.watcher.tree];
    const shown = masked && ('id' in what ? masked.get(what.id) : elementAt(masked, what.point));
    const element = shown && real?.get(shown.id);
    return element && real && detailsOf(masked, shown, locatorCode(this.driver.script.locate(real, element)));
  }

  async assert(id: string): Promise<void> {
    const { tree } = this.watcher;
    const element = tree?.get(id);
    if (!tree || !element) throw new SashwrightError('element_gone', 'That element has gone.');
    await this.driver.assert(tree, element);
  }

  /** The matches that the tree alone can tell. A locator that is at fault has none, and says so when it is used. */
  marks(selector: Selector): Match[] {
    const { tree } = this.watcher;
    try {
      return tree && !needsApp(selector) ? query(tree, selector).map((each) => matchOf(tree, each)) : [];
    } catch {
      return [];
    }
  }

  async find(code: string): Promise<Match[]> {
    const { session, tree } = this;
    const selector = parseLocator(code, new App(session));
    const findIn = (within: Tree) => query(within, selector).map((each) => matchOf(within, each));
    if (!needsApp(selector)) return tree ? findIn(tree) : [];
    const start = { kind: 'read', method: 'inspect', title: 'Find', selector, isAside: true } as const;
    return session.run(start, { timeout: SEARCH_MS }, (job) => until(job, findIn));
  }
}
