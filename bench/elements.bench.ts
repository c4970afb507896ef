import { type App, expect, test } from 'sashwright';
import { treeAsText } from '../dist/inspector/src/listing.js';
import { Tree } from '../dist/protocol/src/index.js';
import { buttons, FEW, MANY, MOST } from './apps/buttons.js';
import { firstFrame, launchUnwatched } from './attaching.js';
import { compare, timed } from './compare.js';
import { reportFloor, reportRatio, time } from './figures.js';
import { busyTime } from './processes.js';

/** Times a click and the assertion of its effect, and keeps what the app spent on them. */
function clicking(app: App) {
  const busy = busyTime(app.pid);
  const status = app.getByText('Clicked:');
  const lastClicked = async () => (await status.textContent())?.split(',')[0];
  const clickOn = async (name: string) => {
    await app.getByName(name).click();
    await expect(status).toContainText(`Clicked: ${name},`);
  };
  const run = async () => {
    // This one brings the window to the front.
    await clickOn('1');
    const before = await lastClicked();
    const [ms] = await busy.during(() => timed(() => clickOn('15')));
    return { ms, before, after: await lastClicked() };
  };
  return Object.assign(run, { busy: busy.samples });
}

const CLICKED = { before: 'Clicked: 1', after: 'Clicked: 15' };

test('First snapshot of 2,000 elements', async ({ desktop }, { title }) => {
  const contender = async (count: number) => {
    const pid = await launchUnwatched(desktop, buttons(count));
    return async () => {
      const [ms, { elements }] = await firstFrame(desktop, pid);
      return { ms, after: elements.length - count };
    };
  };
  const times = await compare({ after: 0 }, { many: await contender(MANY), few: await contender(FEW) }, 8);
  reportRatio(title, time(times.many), '200 elements', time(times.few), 12);
});

for (const [toolkit, name] of [
  ['gtk3', 'GTK 3'],
  ['qt', 'Qt'],
] as const) {
  test(`A click and an assertion in ${name}`, async ({ desktop }) => {
    const open = async (count: number) => clicking(await desktop.launch(buttons(count, toolkit)));
    const contenders = { few: await open(FEW), many: await open(MANY), most: await open(MOST) };
    const times = await compare(CLICKED, contenders, 7);
    for (const [size, count, atMost] of [
      ['many', '2,000', 2],
      ['most', '20,000', 3],
    ] as const) {
      const work = `A click and an assertion among ${count} elements, in ${name}`;
      reportRatio(work, time(times[size]), '200 elements', time(times.few), atMost);
      reportFloor(work, time(contenders[size].busy), '200 elements', time(times.few));
    }
  });
}

test('A click and an assertion in GTK 4, among 40 buttons', async ({ desktop }, { title }) => {
  const [gtk4, gtk3] = [
    clicking(await desktop.launch(buttons(44, 'gtk4'))),
    clicking(await desktop.launch(buttons(44))),
  ];
  const times = await compare(CLICKED, { gtk4, gtk3 });
  reportRatio(title, time(times.gtk4), 'GTK 3', time(times.gtk3), 2);
  reportFloor(title, time(gtk4.busy), 'GTK 3', time(times.gtk3));
});

test("`inspect`'s listing of 2,000 elements", async ({ desktop }, { title }) => {
  const contender = async (count: number) => {
    const frame = await (await desktop.launch(buttons(count))).frame();
    return async () => {
      const [ms, text] = await timed(async () => treeAsText(new Tree(frame)));
      return { ms, after: text.split('\n').filter((line) => line.includes('app.')).length - count };
    };
  };
  const times = await compare({ after: 0 }, { many: await contender(MANY), few: await contender(FEW) });
  reportRatio(title, time(times.many), '200 elements', time(times.few), 12);
});
