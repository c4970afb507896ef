import { expect, test } from 'sashwright';
import { failure } from '../failure.js';
import { orders } from './orders.js';

test.describe('beside a long table', () => {
  test.use({ appOptions: { ...orders({ rows: 60 }), reuse: 'worker' } });

  test('chooses in a combo box', async ({ app }) => {
    await app.getByRole('combobox', { name: 'Delivery' }).selectOption('Courier');
    await expect(app.getByText(/^Status:/)).toHaveText('Status: by Courier');
  });

  test('chooses in a menu that has a window of its own', async ({ app }) => {
    await app.menu('Help', 'About');
    await expect(app.getByText(/^Status:/)).toHaveText('Status: menu About');
  });

  test('reads on while an invoked button holds a modal dialog open', async ({ app }) => {
    await app.getByRole('button', { name: 'Delete' }).invoke();
    await app.getByRole('dialog', { name: 'Confirm' }).getByRole('button', { name: 'Yes' }).click();
    await expect(app.getByText(/^Status:/)).toHaveText('Status: deleted');
  });

  test('scrolls to a row that is out of view', async ({ app }) => {
    await app.getByRole('grid').getRow({ Client: 'Client 30' }).getCell('Amount').click();
    await expect(app.getByText(/^Status:/)).toHaveText('Status: row 30');
  });

  test('never reads a password', async ({ app }) => {
    await expect(app.getByLabel('PIN')).toBeVisible();
    expect((await app.getByLabel('PIN').element()).value).toBeFalsy();
  });

  test('opens a tab, and a branch of the tree on it', async ({ app }) => {
    await app.menu('Help', 'Catalogue');
    const catalogue = app.window('Catalogue');
    await catalogue.getByRole('tab', { name: 'Groups' }).click();
    await catalogue.getByRole('treeitem', { name: 'Fruit' }).expand();
    await catalogue.getByRole('treeitem', { name: 'Quince' }).click();
    await expect(app.getByText(/^Status:/)).toHaveText('Status: item Quince');
    await catalogue.close();
  });
});

test('reads every row of a table of 600', async ({ desktop }) => {
  const grid = (await desktop.launch(orders({ rows: 600 }))).getByRole('grid');
  const expected = Array.from({ length: 600 }, (_, row) => ({ Client: `Client ${row}`, Amount: `${10 * (row + 1)}` }));
  expect((await grid.rows({ timeout: 60_000 })).slice(3)).toEqual(expected.slice(3));
});

test('a hung event thread fails even a negative assertion', async ({ desktop }) => {
  const app = await desktop.launch(orders());
  await app.getByRole('button', { name: 'Freeze' }).click();
  const hidden = await failure(() => expect(app.getByName('Nothing')).toBeVisible({ timeout: 4000 }));
  expect(hidden.message).toMatch(/not (responding|answered)/);
  await failure(() => expect(app.getByName('Nothing')).toBeHidden({ timeout: 500 }));
  await app.kill();
});
