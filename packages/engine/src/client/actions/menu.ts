import {
  BUTTONS,
  describeMatch,
  type Element,
  hasState,
  MENU_ITEMS,
  matcher,
  quote,
  SashwrightError,
  type Tree,
  tidy,
  toTextMatch,
} from '../../../../protocol/src/index.js';
import type { TimeoutOptions } from '../options.js';
import { NotYet } from '../progress.js';
import type { Job } from '../session.js';
import { until, untilSettled } from '../waiting.js';
import { arrowOf } from './drop-down.js';
import { click, hover } from './pointer.js';
import { incomplete, withElement } from './target.js';

/** How long a menu may take to close. One that stays is no popup, whatever it looks like. */
const CLOSE_MS = 1000;
/** How long a context menu may take to show. A right click need not open one. */
const OPEN_MS = 2000;

type MenuArguments = (string | RegExp)[] | [...(string | RegExp)[], TimeoutOptions];

export function splitMenuArguments(path: MenuArguments): { names: (string | RegExp)[]; options?: TimeoutOptions } {
  const isName = (part: unknown): part is string | RegExp => typeof part === 'string' || part instanceof RegExp;
  const parts: (string | RegExp | TimeoutOptions)[] = path;
  return { names: parts.filter(isName), options: parts.find((part): part is TimeoutOptions => !isName(part)) };
}

/** Opens a menu, and clicks down through its submenus. The first step may also be an item of an open menu, or a button. */
export async function chooseMenu(job: Job, path: (string | RegExp)[]): Promise<void> {
  if (path.length === 0)
    throw new SashwrightError('bad_argument', "Name the menu and its item, as in menu('File', 'Save').");
  const passed: Element[] = [];
  // Until it shows, a button or a menu of the same name would be taken for its item.
  if (job.session.expectsMenu)
    await untilSettled(
      job,
      OPEN_MS,
      (tree) => openItems(tree) > 0 || new NotYet('element_not_found', 'waiting for the context menu'),
    );
  await closeOtherMenus(job, path[0] ?? '');
  for (const [level, name] of path.entries()) {
    const pick = (tree: Tree) => pickItem(tree, name, passed);
    const next = path[level + 1];
    // On a busy machine, a click on a submenu's item can be lost if it comes together with the pointer.
    if (next !== undefined && (await withElement(job, pick, (item, tree) => tree.isInPopup(item))))
      await hover(job, pick);
    // A click on a menu that is open already would close it.
    const { open, position } = await withElement(job, pick, (item, tree) => {
      const showsNext =
        next !== undefined &&
        (hasState(item, 'expanded') || (item.aria_role === 'button' && hasState(item, 'checked'))) &&
        !(pickItem(tree, next, [...passed, item]) instanceof NotYet);
      return { open: showsNext ? item : undefined, position: next === undefined ? undefined : arrowOf(tree, item) };
    });
    passed.push(open ?? (await click(job, pick, { position })));
  }
  // Some toolkits run the item only once the menu has gone. An item that opens a submenu, or stays, is waited for no longer.
  const started = performance.now();
  const last = passed.at(-1);
  await until(
    job,
    (tree) => {
      const item = tree.get(last?.id);
      const isDone =
        !item || !tree.isInPopup(item) || tree.children(item).length > 0 || performance.now() - started > 250;
      return isDone || new NotYet('timeout', 'waiting for the menu to close');
    },
    { evenIfGone: true },
  );
}

function openItems(tree: Tree): number {
  return tree.elements.filter((each) => MENU_ITEMS.has(each.aria_role) && tree.isInPopup(each)).length;
}

/** An open menu would swallow the click on the menu bar. Each Escape closes one level. */
async function closeOtherMenus(job: Job, name: string | RegExp): Promise<void> {
  const itemsInTheWay = (tree: Tree) => {
    const first = pickItem(tree, name, []);
    if (first instanceof NotYet) return first;
    if (tree.isInPopup(first) || hasState(first, 'expanded')) return 0;
    return openItems(tree);
  };
  for (let open = await until(job, itemsInTheWay); open > 0; ) {
    await job.session.send(job.progress, { action: 'press', keys: 'Escape' });
    const left = await untilSettled(job, CLOSE_MS, (tree) => {
      const now = itemsInTheWay(tree);
      return now === open ? new NotYet('element_covered', 'waiting for the open menu to close') : now;
    });
    open = left ?? 0;
  }
}

/** The named item of the menu that `passed` has led to. */
export function pickItem(tree: Tree, name: string | RegExp, passed: Element[]): Element | NotYet {
  const match = toTextMatch(name);
  const is = matcher(match, 'whole');
  const opener = passed.at(-1);
  const { windows } = tree.frame;
  // Only openers that still show count: a submenu that replaces its opener's page can take over that page's id.
  const showing = passed.flatMap(({ id }) => tree.get(id) ?? []);
  const menusLeft = new Set(
    showing.filter((element) => element.aria_role !== 'button').map((element) => element.parent),
  );
  const items = tree.elements.filter(
    (element) => element.aria_role.startsWith('menuitem') && !menusLeft.has(element.parent),
  );
  // A popover's items are plain buttons, check boxes and radio buttons.
  const isInPopover = (element: Element) =>
    tree.isInPopup(element) || tree.ancestors(element).some((above) => hasState(above, 'floating'));
  const buttons = tree.elements.filter(
    (element) =>
      BUTTONS.has(element.aria_role) &&
      !MENU_ITEMS.has(element.aria_role) &&
      ((!opener && element.aria_role === 'button') || isInPopover(element)),
  );
  const depth = (element: Element) => windows.findIndex(({ handle }) => handle === tree.windowOf(element)?.handle);
  const [found] = [items, buttons].flatMap((group) =>
    group.filter((element) => is(element.name)).sort((a, b) => depth(a) - depth(b)),
  );
  if (found) return found;
  const details = () =>
    `Items:\n${items
      .filter((item) => item.name)
      .map((item) => `  ${quote(tidy(item.name))}`)
      .join('\n')}`;
  const where = opener ? `the menu ${quote(tidy(opener.name))} has no item` : 'the app has no menu';
  return incomplete(tree, []) ?? new NotYet('element_not_found', `${where} ${describeMatch(match)}`, { details });
}
