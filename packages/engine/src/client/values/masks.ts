import { readNumber } from './numbers.js';

const signsIn = (text: string) => text.replace(/[\p{L}\p{N}\s_]/gu, '');
const withoutSigns = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');

/**
 * Whether a field has put a text into the mask that it showed before, as `5551234` into `___-____`. A decimal mark is
 * no mask, since it makes another number.
 */
export function fillsMask(before: string, text: string, now: string): boolean {
  const number = readNumber(now);
  if (number && number.value !== Number(text)) return false;
  // A field that ignores all input looks no different, so only the same digits pass for a text that was there already.
  if (now === before && !/^\d+$/.test(text)) return false;
  return signsIn(before) !== '' && signsIn(now) === signsIn(before) && withoutSigns(now) === text;
}
