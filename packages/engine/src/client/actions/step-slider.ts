import type { Element } from '../../../../protocol/src/index.js';
import type { ActionOptions } from '../options.js';
import type { Job } from '../session.js';
import { focus } from './keys.js';
import { byId, withElement } from './target.js';

/** From this far away, the way goes by pages first. */
const FAR = 50;

/** Moves a slider as near to a value as its keys can. One press shows how far each of the others will go. */
export async function stepSlider(job: Job, slider: Element, wanted: number, options: ActionOptions): Promise<void> {
  const { min = -Infinity, max = Infinity } = slider.attributes ?? {};
  if (!(wanted >= Number(min) && wanted <= Number(max))) return;
  const { window } = await focus(job, byId(slider), options);
  let value = Number(slider.value);

  const press = async (keys: string, times: number) => {
    for (let left = times; left > 0; left--) await job.session.send(job.progress, { action: 'press', keys, window });
    const before = value;
    value = await withElement(job, byId(slider), (now) => Number(now.value));
    return value - before;
  };
  const approach = async (less: string, more: string) => {
    const way = Math.sign(wanted - value);
    const stride = way && way * (await press(way > 0 ? more : less, 1));
    const strides = stride && Math.round((wanted - value) / stride);
    if (strides) await press(strides > 0 ? more : less, Math.abs(strides));
  };
  if (Math.abs(wanted - value) > FAR) await approach('PageDown', 'PageUp');
  await approach('ArrowLeft', 'ArrowRight');
}
