import { test } from 'sashwright';
import { geany } from '../tests/gallery/geany.js';
import { Home, optionsOf } from '../tests/gallery/home.js';
import { thunar } from '../tests/gallery/thunar.js';
import { compare, timed } from './compare.js';
import { reportFloor, reportRatio, time } from './figures.js';
import { startPeer } from './peer.js';
import { busyTime } from './processes.js';

for (const [name, { start, job, result }] of Object.entries({ Geany: geany, Thunar: thunar })) {
  test(`The gallery's job in ${name}`, async ({ desktop }, testInfo) => {
    let count = 0;
    const newHome = () => new Home(testInfo.outputPath(`home-${++count}`), start.files);
    const busy: number[] = [];
    async function sashwright() {
      const home = newHome();
      const app = await desktop.launch(optionsOf(start, home));
      const own = busyTime(app.pid, busy);
      const [ms] = await own.during(() => timed(() => job(app, home)));
      await app.kill();
      return { ms, after: home.read(result.file) };
    }
    async function dogtail() {
      const home = newHome();
      await using peer = await startPeer('dogtail', optionsOf(start, home));
      const { ms } = await peer.run(start.command, home.path(result.file), result.text);
      return { ms, after: home.read(result.file) };
    }
    const times = await compare({ after: result.text }, { sashwright, dogtail }, 5, 1);
    reportRatio(testInfo.title, time(times.sashwright), 'dogtail, delays at 0', time(times.dogtail), 0.33);
    reportFloor(testInfo.title, time(busy), 'dogtail, delays at 0', time(times.dogtail));
  });
}
