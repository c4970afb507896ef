import {
  centre,
  contains,
  type Element,
  hasState,
  isEmpty,
  type Rect,
  type Tree,
} from '../../../../protocol/src/index.js';
import type { Job } from '../session.js';

/** The most that a strip's two arrows take of its width, in the heights of a tab. */
const ARROWS = 2.2;

interface FullStrip {
  strip: Element;
  tabs: Element[];
  /** Without its end, where it has arrows that few toolkits list. */
  room: Rect;
}

/** For a tab, its strip, if that runs across and is too short for all its tabs. */
export function fullStripOf(tree: Tree, tab: Element): FullStrip | undefined {
  const strip = tab.aria_role === 'tab' ? tree.get(tab.parent) : undefined;
  if (!strip || isEmpty(strip.rect)) return undefined;
  const tabs = tree.children(strip).filter(({ aria_role: role }) => role === 'tab');
  const [first, second] = tabs.map(({ rect }) => rect).filter((rect) => !isEmpty(rect));
  const isOutside = ({ rect }: Element) =>
    isEmpty(rect) || !contains(strip.rect, { ...centre(strip.rect), x: centre(rect).x });
  if (!first || first.x === second?.x || !tabs.some(isOutside)) return undefined;
  return { strip, tabs, room: { ...strip.rect, w: strip.rect.w - Math.round(ARROWS * first.h) } };
}

/** Such a strip keeps its open tab in view, and an arrow key opens the next. False if that leads no nearer to the tab. */
export async function openNextTab({ session, progress }: Job, tree: Tree, tab: Element): Promise<boolean> {
  const { strip, tabs = [] } = fullStripOf(tree, tab) ?? {};
  const open = tabs.find((each) => hasState(each, 'selected'));
  const window = tree.windowOf(tab)?.handle;
  if (!strip || !open || open === tab || !window) return false;
  if (![strip, ...tabs].some((each) => hasState(each, 'focused'))) {
    await session.send(progress, { action: 'window', window, change: { kind: 'activate' } });
    return session.perform(progress, hasState(strip, 'focusable') ? strip : open, { kind: 'focus' });
  }
  await session.send(progress, {
    action: 'press',
    keys: tab.index < open.index ? 'ArrowLeft' : 'ArrowRight',
    window,
  });
  return true;
}
