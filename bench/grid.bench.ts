import { type App, expect, test } from 'sashwright';
import { formOptions } from '../tests/contract/linux-apps.js';
import { grid } from './apps/grid.js';
import { compare, timed } from './compare.js';
import { amount, reportAmount, reportFloor, reportRatio, time } from './figures.js';
import { startPeer } from './peer.js';
import { busyTime } from './processes.js';

const [ROWS, WANTED] = [10_000, 9000];

/** The toolkits keep every cell that has been asked for, so each side gets one go at a new app. */
for (const [toolkit, name, count] of [
  ['gtk3', 'GTK 3', ROWS],
  ['qt', 'Qt', ROWS],
  // With ten times as many, Java's ATK wrapper does not answer at all.
  ['swing', 'Swing', ROWS / 10],
] as const) {
  const wanted = count * 0.9;
  const [all, sought] = [count, wanted].map((number) => number.toLocaleString('en'));

  async function against(app: App, work: () => Promise<unknown>, peerWork: string, after: unknown, atMost: number) {
    await using peer = await startPeer('pyatspi', grid(toolkit, count));
    const busy = busyTime(app.pid);
    const ours = async () => {
      const [ms, found] = await busy.during(() => timed(work));
      return { ms, after: found };
    };
    const times = await compare({ after }, { ours, pyatspi: () => peer.run(peerWork, wanted) }, 1, 0);
    reportRatio(test.info().title, time(times.ours), 'pyatspi', time(times.pyatspi), atMost);
    reportFloor(test.info().title, time(busy.samples), 'pyatspi', time(times.pyatspi));
  }

  test(`Row ${sought} of ${all} by a cell's text, in ${name}`, async ({ desktop }) => {
    const app = await desktop.launch(grid(toolkit, count));
    const cell = app
      .getByRole('grid')
      .getRow({ B: `B${wanted}` })
      .getCell('D');
    await against(app, () => cell.textContent(), 'find_row', `D${wanted}`, 0.25);
  });

  test(`\`rows()\` of ${all} by 5, in ${name}`, async ({ desktop }) => {
    const app = await desktop.launch(grid(toolkit, count));
    const read = () => app.getByRole('grid').rows();
    await against(
      app,
      () => read().then((rows) => [rows.length, rows[wanted]?.E]),
      'read_rows',
      [count, `E${wanted}`],
      0.33,
    );
  });
}

test("Row 9,000 of 10,000 by a cell's text, in GTK 4, whose rows pyatspi cannot read", async ({ desktop }) => {
  const app = await desktop.launch(formOptions('gtk4', '--rows', String(ROWS)));
  await app.getByRole('tab', { name: 'Grid' }).click();
  const cell = app
    .getByRole('grid')
    .getRow({ Customer: `Customer ${WANTED}` })
    .getCell('Amount');
  const [ms, text] = await timed(() => cell.textContent());
  expect(text).toBe(String(WANTED * 10));
  reportAmount(test.info().title, amount(ms, 'ms'));
});
