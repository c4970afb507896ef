import { expect, test } from 'vitest';
import { exists, layoutsOf, orderOf, parseMoment, showsMoment, withMoment } from '../../src/client/values/dates.js';
import { fillsMask } from '../../src/client/values/masks.js';
import { readNumber, showsNumber } from '../../src/client/values/numbers.js';

test.for([
  ['25 kg', 25],
  ['$1,200.50', 1200.5],
  ['1.200,50 €', 1200.5],
  ['1,200', 1200],
  ['0,125', 0.125],
  ['1.200.000', 1200000],
  ['-$3', -3],
  ['Zoom: −2.5 %', -2.5],
  ['31.01.2024', undefined],
  ['2024-01-31', undefined],
  ['3 x 4', undefined],
  ['Auto', undefined],
] as const)('reads %s as %s', ([shown, value]) => {
  expect(readNumber(shown)?.value).toBe(value);
});

test('a number is not shown by one that starts or ends with it', () => {
  expect(['25 kg', '250 kg', '-25 kg', '1.25', '25k'].map((shown) => showsNumber(shown, '25'))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});

test.for([
  ['31/01/2024', '2025-11-28', ['28/11/2025']],
  ['1/31/24', '2025-03-04', ['03/04/25']],
  ['01.02.2024', '2025-11-28', ['11.28.2025', '28.11.2025']],
  ['2024年1月31日', '2025-11-28', ['2025年11月28日']],
  ['Wednesday, January 31, 2024', '2025-11-28', ['Friday, November 28, 2025']],
  ['4 May 2024', '2025-11-28', ['28 Nov 2025', '28 November 2025']],
  ['9:05 AM', '00:15', ['12:15 AM']],
  ['2024-01-31 09:05:10', '17:45', ['2024-01-31 17:45:10']],
  ['2024-01-31 9:05 pm', '2025-11-28T12:00', ['2025-11-28 12:00 pm']],
  ['25 kg', '2025-11-28', []],
] as const)('writes for a picker that shows %s the value %s', ([shown, value, texts]) => {
  const wanted = parseMoment(value);
  const written = layoutsOf(shown).map((layout) => withMoment(layout, wanted));
  expect(written.map((layout) => layout.map(({ text }) => text).join(''))).toEqual(texts);
  expect(written.every((layout) => showsMoment(layout, wanted))).toBe(true);
  expect(layoutsOf(shown).some((layout) => showsMoment(layout, wanted))).toBe(false);
});

test('knows when the order of a date is open, and which dates do not exist', () => {
  expect(layoutsOf('15/01/24').map(orderOf)).toEqual(['day,month,year', 'year,month,day']);
  const values = ['2024-02-29', '2025-02-29', '2025-13-01', '24:00'];
  expect(values.map((value) => exists(parseMoment(value)))).toEqual([true, false, false, false]);
  expect(['', '28/11/2025', '2025-11-2813:15'].map(parseMoment)).toEqual([undefined, undefined, undefined]);
});

test.for([
  ['(   )    -    ', '5551234567', '(555) 123-4567', true],
  ['(555) 000-0000', '5551234567', '(555) 123-4567', true],
  ['__/__/____', '28112025', '28/11/2025', true],
  ['(   )    -    ', '555123456789', '(555) 123-4567', false],
  ['', '5551234567', '(555) 123-4567', false],
  ['(555) 123-4567', '5551234567', '(555) 123-4567', true],
  ['Smith.', 'Smith', 'Smith.', false],
  ['!', '', '!', false],
  ['0.00', '1200', '12.00', false],
  ['-0', '12', '-12', false],
  ['a b', 'NewYork', 'New York', false],
] as const)('whether a field that showed %j has put %j into its mask as %j', ([before, text, now, does]) => {
  expect(fillsMask(before, text, now)).toBe(does);
});
