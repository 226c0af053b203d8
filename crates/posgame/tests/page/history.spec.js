// No click loses work.

import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';

import { ENDLESS, cell, click, expect, paste, press, saved, settled, state, stones, test, upload, verdict, visit } from './support.js';

const shows = (page, wanted) => expect.poll(() => stones(page)).toBe(wanted);
const list = (page) => page.locator('.variations');

test('Undo and Back both take back a restart, another starter and another game, and the players stay', async ({ page }) => {
  const played = 'a1, Maker; b2, Breaker';
  await visit(page, 'play?game=mnk:3,3,3&players=human+human');
  await click(page, 'a1', 'b2');
  await page.getByText('Set up a position').click();
  await page.getByText('Change the game or its rules').click();
  for (const wipe of [
    () => press(page, 'Restart'),
    () => page.getByLabel('Who starts').selectOption('Breaker'),
    () => press(page, 'Clear'),
    () => page.getByLabel('Game', { exact: true }).fill('hex:4').then(() => press(page, 'Start this game')),
  ]) {
    await wipe();
    await shows(page, '');
    await expect(page).toHaveURL(/players=human\+human/);
    for (const [step, wanted] of [[() => press(page, 'Undo'), played], [() => press(page, 'Redo'), ''], [() => page.goBack(), played]]) {
      await step();
      await shows(page, wanted);
    }
  }
});

test('every line and every game stays in the move list, also after a reload', async ({ page }) => {
  await visit(page, 'play?game=mnk:3,3,3&players=human+human');
  await click(page, 'a1', 'b2', 'c3');
  await press(page, '1. a1');
  await shows(page, 'a1, Maker');
  await click(page, 'c1');
  await expect(list(page).getByRole('button')).toHaveText(['1. a1', '2. b2', '2. c1', '3. c3']);
  await page.getByText('Change the game or its rules').click();
  await page.getByLabel('Game', { exact: true }).fill('hex:3');
  await press(page, 'Start this game');
  await expect(state(page)).toHaveText('Black to move.');
  await page.reload();
  await press(page, 'mnk:3,3,3: Maker-Breaker; move 2');
  await shows(page, 'a1, Maker; c1, Breaker');
  await press(page, '3. c3');
  await shows(page, 'a1, Maker; b2, Breaker; c3, Maker');
});

test('a record is stepped through, branched from and edited', async ({ page }) => {
  await paste(page, '(;FF[4]GM[11]SZ[5];B[b1];W[swap-pieces];B[c3];W[d4])');
  await shows(page, 'a2, White; c3, Black; d4, White');
  await page.getByLabel('White', { exact: true }).selectOption('A person');
  for (const [button, wanted] of [['Undo', 'a2, White; c3, Black'], ['One move back', 'a2, White'], ['To the start', ''], ['One move on', 'b1, Black']]) {
    await settled(page);
    await press(page, button);
    await shows(page, wanted);
  }
  await click(page, 'e5');
  await expect(list(page).getByRole('button')).toHaveText(['1. b1', '2. swap-pieces', '2. e5', '3. c3', '4. d4']);
  await press(page, '4. d4');
  await page.getByText('Set up a position').click();
  await press(page, 'Black');
  for (const [name, wanted] of [['c3', 'a2, White; d4, White'], ['d4', 'a2, White; d4, Black']]) {
    await cell(page, name).click();
    await shows(page, wanted);
  }
  await page.reload();
  await shows(page, 'a2, White; d4, Black');
});

test('a file that is too large for an address outlasts a reload', async ({ page }) => {
  const remarks = Array.from({ length: 20_000 }, () => `# ${randomBytes(50).toString('base64')}\n`).join('');
  await page.goto('#/open');
  await upload(page, 'large.txt', `${remarks}a b\na c\n`);
  await expect(page).toHaveURL(/held=/);
  await click(page, 'b');
  await page.reload();
  await shows(page, 'a, Breaker; b, Maker');
});

test('a drawing keeps its names and places through deleting, playing, saving and opening', async ({ page }) => {
  const vertex = (name) => page.getByRole('checkbox', { name, exact: true });
  const drawn = 'lead=0,1&places=100,300+400,80&names=b+c';
  await page.goto('#/draw?places=50,50+100,300+400,80&lead=1,2');
  await vertex('a').press('Enter');
  await press(page, 'Delete');
  await expect(page).toHaveURL((url) => url.hash.endsWith(drawn));
  const file = readFileSync(await saved(page, 'Save as a file'));
  await press(page, 'Play and solve');
  await expect(state(page)).toBeVisible();
  await page.getByRole('link', { name: 'Draw', exact: true }).click();
  await expect(page).toHaveURL((url) => url.hash.endsWith(drawn));
  await press(page, 'New drawing');
  await page.getByLabel('A drawing', { exact: true }).setInputFiles({ name: 'd.json', mimeType: 'text/plain', buffer: file });
  await expect(page).toHaveURL((url) => url.hash.endsWith(drawn));
  await page.goto('#/open');
  await upload(page, 'd.json', file);
  await page.getByRole('link', { name: 'Edit the drawing' }).click();
  await expect(page).toHaveURL((url) => url.hash.endsWith(drawn));
});

test('a stopped position stays stopped when it is opened, and Stop hands the focus on', async ({ page }) => {
  await visit(page, `play?game=${ENDLESS}&think=60`);
  await cell(page, 'e5').click();
  await page.getByRole('button', { name: 'Stop', exact: true }).press('Enter');
  const resume = page.getByRole('button', { name: 'Let the computer move' });
  await expect(resume).toBeFocused();
  await page.reload();
  await expect(resume).toBeVisible();
  await page.getByLabel('Time to think').selectOption('0.5 s');
  await settled(page);
  await shows(page, 'e5, Maker');
  await resume.click();
  await expect(page).toHaveURL(/moves=e5\+\w+$/);
});

test('a certificate outlasts another time to think, and a move', async ({ page }) => {
  const save = page.getByRole('button', { name: 'Save the certificate' });
  await visit(page, 'play?game=mnk:3,3,3&players=human+human');
  await press(page, 'Solve');
  await expect(save).toBeVisible();
  await page.getByLabel('Time to think').selectOption('10 s');
  await expect(page).toHaveURL(/think=10/);
  await expect(save).toBeVisible();
  await click(page, 'a1');
  await expect(save).toHaveCount(0);
  await press(page, 'Undo');
  await expect(save).toBeVisible();
  await expect(verdict(page)).toContainText('Maker wins');
});
