// Controls whose middle is not where they take a click, or that a toolkit publishes as something else.
import { join } from 'node:path';
import { expect, test } from 'sashwright';
import { dotnetApp } from '../apps/dotnet/options.js';
import { failure } from '../failure.js';

const FOLDER = join(__dirname, '../apps/kit');
const python = (script: string, ...args: string[]) => ({
  command: '/usr/bin/python3',
  args: [join(FOLDER, script), ...args],
});
const swing = () => {
  const classes = require('../apps/swing/build.cjs').KIT_CLASSES;
  return { command: 'java', args: ['-XX:TieredStopAtLevel=1', '-Dsun.java2d.d3d=false', '-cp', classes, 'Kit'] };
};

const JOBS = {
  async 'combo box with a field'(app, says) {
    expect(await app.getByLabel('City').selectOption('Lima')).toEqual(['Lima']);
    await says('City Lima');
  },
  async 'narrow spin box'(app, says) {
    await app.getByLabel('Copies').click();
    await expect(app.getByLabel('Copies')).toHaveValue('5');
    await app.getByLabel('Copies').fill('12');
    await says('Copies 12');
  },
  async slider(app, says) {
    for (const value of ['613', '608']) {
      await app.getByLabel('Volume').fill(value);
      await says(`Volume ${value}`);
    }
  },
  async 'spin box of words'(app, says) {
    await app.getByLabel('Day').fill('Friday');
    await says('Day Friday');
  },
  async 'masked field'(app, says) {
    await app.getByLabel('Phone').fill('5551234567');
    await says('Phone (555) 123-4567');
    await app.getByLabel('Phone').fill('(555) 765-4321');
    await says('Phone (555) 765-4321');
    expect(await failure(() => app.getByLabel('Phone').fill('555123456789'))).toMatchObject({ code: 'value_mismatch' });
  },
  async 'split button'(app, says) {
    await app.menu('Export', 'As PDF');
    await says('export PDF');
    await app.getByRole('button', { name: 'Export' }).click();
    await says('export');
  },
  async 'tabs that do not fit'(app) {
    for (const number of [17, 1]) {
      await app.getByRole('tab', { name: `Sheet ${number}`, exact: true }).click();
      await expect(app.getByText(`Text ${number}`, { exact: true })).toBeVisible();
    }
  },
  async 'group with a check box'(app, says) {
    await app.getByRole('checkbox', { name: 'Use a proxy' }).check();
    await says('proxy on');
  },
  async 'plain combo box'(app, says) {
    const size = app.getByLabel('Size');
    await expect(size).toHaveValue('Small');
    await failure(() => expect(size).not.toHaveText('Small', { timeout: 1 }));
    await size.selectOption('Large');
    await says('Size Large');
    expect(await size.selectOption({ index: 1 })).toEqual(['Medium']);
  },
  async 'switch and radio buttons'(app, says) {
    await app.getByRole('switch').check();
    await says('Wifi on');
    await app.getByLabel('Wifi').uncheck();
    await says('Wifi off');
    await app.getByRole('radio', { name: 'Courier' }).check();
    await says('by courier');
  },
  async 'tiles and icons'(app, says) {
    await app.getByText('Tile 4').click();
    await says('Tile 4 chosen');
    await failure(() => expect(app.getByRole('option', { name: 'Icon 290' })).toBeHidden({ timeout: 1 }));
    // The second is in view once the first has been scrolled to.
    for (const name of ['Icon 250', 'Icon 251', 'Icon 14']) {
      await app.getByRole('option', { name }).click();
      await says(name);
    }
  },
  async 'list with several selected'(app, says) {
    for (const choice of [['Ant', 'Cat'], ['Cat', 'Bee'], ['Bee'], ['Bee']]) {
      await app.getByLabel('Pets').selectOption(choice);
      await says(choice.toSorted().join('+'));
    }
  },
  async 'menu item with a check mark'(app, says) {
    for (const state of ['on', 'off']) {
      await app.menu('View', 'Wrap');
      await says(`wrap ${state}`);
    }
    // A popover stays open.
    await app.keyboard.press('Escape');
  },
  async 'header that sorts'(app) {
    await app.getByRole('columnheader', { name: 'Name' }).click();
    await expect(app.getByRole('cell')).toHaveText(['Old', '80', 'Young', '30']);
  },
  async 'text browser'(app, says) {
    await expect(app.getByText('See the manual first')).toBeVisible();
    await app.textRange('the manual').click();
    await says('to manual');
  },
  async 'pages without tabs'(app) {
    await expect(app.getByText('The only page')).toBeVisible();
    await expect(app.getByRole('tab')).toHaveCount(0);
  },
};

const ALL = [
  'combo box with a field',
  'narrow spin box',
  'slider',
  'list with several selected',
  'menu item with a check mark',
];
const GTK = [...ALL, 'plain combo box', 'switch and radio buttons', 'tiles and icons', 'pages without tabs'];
const FORMS = [...ALL, 'masked field', 'tabs that do not fit'];
const SWING = { launch: swing, has: [...FORMS, 'spin box of words', 'header that sorts'] };
const APPS =
  process.platform === 'win32'
    ? {
        WinForms: {
          launch: () => dotnetApp('winforms', ['--scene', 'kit']),
          has: [...FORMS, 'spin box of words', 'split button'],
        },
        Swing: SWING,
      }
    : {
        'GTK 3': { launch: () => python('gtk.py', '3'), has: GTK },
        'GTK 4': { launch: () => python('gtk.py', '4'), has: GTK },
        'Qt 6': {
          launch: () => python('qt.py'),
          has: [...FORMS, 'split button', 'group with a check box', 'text browser'],
        },
        Swing: SWING,
      };

for (const [name, { launch, has }] of Object.entries(APPS)) {
  test.describe(`${name} kit`, () => {
    test.use({ appOptions: { ...launch(), reuse: 'worker' } });
    for (const job of has) {
      test(job, ({ app }) => JOBS[job](app, (text) => expect(app.getByText('Status:')).toHaveText(`Status: ${text}`)));
    }
  });
}
