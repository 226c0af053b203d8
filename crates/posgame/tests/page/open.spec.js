// Files and pasted text open as what they are, or are refused.

import { readFileSync } from 'node:fs';

import { cell, expect, paste, press, state, test, upload } from './support.js';

test('a pasted spec opens as that spec', async ({ page }) => {
  for (const [text, words] of [['tictactoe', '9 vertices'], [' MNK:4, 4, 3\n', '16 vertices'], ['clique:3@K5', '10 edges'], ['row:9@plane', 'no end']]) {
    await paste(page, text);
    await expect(page.locator('.rules')).toContainText(words);
    await page.reload();
    await expect(page.locator('.rules')).toContainText(words);
  }
  await paste(page, 'y z');
  await expect(page.locator('.rules')).toContainText('2 vertices, 1 winning set');
});

test('a faulty spec or a lone word is refused, and is no game of one vertex', async ({ page }) => {
  for (const [text, cause] of [['hex', 'hex:6'], ['mkn:3,3,3', 'did you mean `mnk:3,3,3`'], ['tictactoe --rules misere', 'tictactoe'], ['D~{', 'the text'], ['chess', 'line 1']]) {
    await paste(page, text);
    await expect(page.locator('main .problem')).toContainText(cause);
    await expect(page).toHaveURL(/open$/);
  }
});

test('a refusal that asks for a format can be answered', async ({ page }) => {
  await paste(page, '2 3\n1 2\n1 3\n');
  await expect(page.locator('main .problem')).toContainText(/line 1.*the format `hgr`/);
  for (const [format, sets] of [['hgr', 2], ['sets', 3]]) {
    await paste(page, '2 3\n1 2\n1 3\n', { Format: format });
    await expect(page.locator('.rules')).toContainText(`3 vertices, ${sets} winning sets`);
  }
});

test("a file's bytes reach the reader, and what it says of a line is shown", async ({ page }) => {
  await page.goto('#/open');
  await upload(page, 'fork.txt', Buffer.from('\ufeffThe fork\r\n1 2\r\n1 3\r\n2 4\r\n', 'utf16le'));
  await expect(state(page)).toHaveText('Maker to move.');
  await expect(cell(page, '4')).toBeAttached();
  await expect(page.locator('.table .warning')).toContainText('line 1');
});

test('no game is guessed for a graph or a tiling', async ({ page }) => {
  await page.goto('#/open');
  await upload(page, 'k5.g6', 'D~{\n');
  await expect(page.locator('main .problem')).toContainText('graph');
  await upload(page, 'zetters.txt', readFileSync('crates/posgame/tilings/zetters.tiling'));
  await expect(page.locator('main .problem')).toContainText('is a tiling');
});

test('a message tells what to do on the page, and names no flag', async ({ page }) => {
  for (const [text, advice] of [
    ['1 1 0\n0 1 1\n1 0 1\n', 'the format `set-rows`'],
    ['D~{\nD?{\n', 'choose "A graph"'],
    ['p edge 2 1\ne 1 2\n', 'choose "A graph"'],
    ['(;GM[511];B[JJ];W[JH];W[MK])', 'open `connect6`'],
    ['(;GM[11]SZ[3];B[a1];W[b2];B[b2])', '"Last move to read" set to `2`'],
  ]) {
    await paste(page, text);
    await expect(page.locator('main .problem')).toContainText(advice);
    await expect(page.locator('main .problem')).not.toContainText(/--|posgame |FILE/);
  }
  await page.getByLabel('Last move to read').fill('2');
  await press(page, 'Open the text');
  await expect(cell(page, 'b2')).toHaveAttribute('aria-label', 'b2, White');
});

test('a file with several graphs has a chooser', async ({ page }) => {
  await page.goto('#/open');
  await page.getByLabel('The file is').selectOption('A graph');
  await upload(page, 'three.g6', 'Bw\nC~\nD~{\n');
  await expect(page.locator('.rules')).toContainText('3 vertices');
  await page.getByLabel('The file has 3 graphs').selectText();
  await page.keyboard.type('3');
  await page.keyboard.press('Enter');
  await expect(page.locator('.rules')).toContainText('5 vertices');
  await page.reload();
  await expect(page.locator('.rules')).toContainText('5 vertices');
});
