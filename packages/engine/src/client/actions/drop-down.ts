import {
  type AriaRole,
  centre,
  type Element,
  hasState,
  ITEMS,
  MENU_ITEMS,
  type Point,
  type Tree,
} from '../../../../protocol/src/index.js';
import { freeParts } from './view.js';

const LISTING = new Set<AriaRole>([...ITEMS, ...MENU_ITEMS, 'menu', 'list', 'listbox']);
/** The least that an arrow takes. Less than this beside a field is only a border. */
const ARROW_PIXELS = 12;

/**
 * Whether a popup shows that may be the element's own. Not every toolkit says that a drop-down is open, or puts it under
 * what opened it. A popover that lists nothing is somebody else's, and may stay open all the while.
 */
export function hasDropDown(tree: Tree, opener: Element): boolean {
  const own = tree.windowOf(opener)?.handle;
  return tree.frame.windows.some(({ kind, handle }) => {
    if (kind !== 'popup' || handle === own) return false;
    const root = tree.elements.find(({ window }) => window === handle);
    const content = root ? [root, ...tree.descendants(root)] : [];
    return content.length < 2 || content.some((each) => LISTING.has(each.aria_role) || tree.isWithin(each, opener));
  });
}

/** The position of the arrow that opens a combo box with a field, or a split button. A click elsewhere does something else. */
export function arrowOf(tree: Tree, opener: Element): Point | undefined {
  const isField = (each: Element) => hasState(each, 'editable') && !tree.isInPopup(each);
  const field = opener.aria_role === 'combobox' ? [...tree.descendants(opener), opener].find(isField) : undefined;
  if (!field && opener.type !== 'SplitButton' && !opener.attributes?.split) return undefined;
  const scale = tree.windowOf(opener)?.scale ?? 1;
  const { x, y, w, h } = opener.rect;
  const least = ARROW_PIXELS * scale;
  const [arrow = { x: x + w - least, y, w: least, h }] = freeParts([opener.rect], [(field ?? opener).rect], least);
  return { x: (centre(arrow).x - x) / scale, y: (centre(arrow).y - y) / scale };
}
