// The page does what it shows, and shows what it has done.

import { ask, cell, click, expect, press, settled, state, stones, test, verdict, visit } from './support.js';

async function type(page, move) {
  await page.getByLabel('A move').fill(move);
  await page.keyboard.press('Enter');
}

test('a move that is typed while the solver thinks is not played for it', async ({ page }) => {
  await visit(page, 'play?game=gomoku&think=60');
  await type(page, 'h8');
  await type(page, 'h9');
  await expect(page.locator('.table .problem')).toContainText('h9 was not played');
  await expect(page.getByLabel('A move')).toHaveValue('h9');
  await expect(page).toHaveURL(/moves=h8$/);
});

test('setting up keeps the stones that are due, and ends when its panel is folded', async ({ page }) => {
  await visit(page, 'play?game=mnk:4,4,4&bias=3:1&players=human+human&moves=a1');
  await page.getByText('Set up a position').click();
  await press(page, 'Breaker');
  await cell(page, 'd4').click();
  await expect(page).toHaveURL(/other=d4/);
  await expect(state(page)).toContainText('Maker to move, with 2 moves left in this turn. Setting up');
  await page.getByText('Set up a position').click();
  await expect(state(page)).not.toContainText('Setting up');
  await click(page, 'b1', 'c1');
  expect(await stones(page)).toBe('a1, Maker; b1, Maker; c1, Maker; d4, Breaker');
  await expect(state(page)).toHaveText('Breaker to move.');
});

test('a finished game has its result, and an overline is none', async ({ page }) => {
  const moves = 'a1+a3+b1+b3+c1+c3+e1+e5+f1+f5+d1';
  await visit(page, `play?game=gomoku@7x7&players=human+human&moves=${moves}`);
  await expect(verdict(page)).toHaveText('ResultFirst has won.');
  await visit(page, `play?game=gomoku:exact@7x7&players=human+human&moves=${moves}`);
  await expect(state(page)).toHaveText('Second to move.');
});

test('only what can work is offered, and a pairing that does not exist is said not to', async ({ page }) => {
  const overlays = page.locator('.panel', { hasText: 'Show on the board' }).getByRole('button');
  await visit(page, 'play?game=bridgit:5');
  await expect(overlays).toHaveText(['Nothing', 'Move values']);
  await expect(page.getByLabel('Breaker', { exact: true }).getByRole('option')).toHaveText(['A person', 'The solver', 'Random moves']);
  await visit(page, 'play?game=mnk:3,3,3');
  await press(page, 'Pairing');
  await expect(page.locator('.caption')).toContainText('there is no pairing.');
  await expect(page.getByRole('option', { name: 'A pairing' })).toHaveCount(0);
  await visit(page, 'play?game=mnk:5,5,5');
  await expect(page.getByRole('option', { name: 'A pairing' })).toHaveCount(1);
});

test('a board shows what is needed to read it', async ({ page }) => {
  const labels = (board) => board.labels.map(([, , text]) => text).join('');
  const qubic = await ask(page, 'view', { game: 'qubic' });
  expect([labels(qubic.board), qubic.about]).toEqual([[1, 2, 3, 4].map((grid) => `${grid}.*.*12341234`).join(''), expect.stringContaining('stack')]);
  expect(labels((await ask(page, 'view', { game: 'binary:101/011' })).board)).toBe('100111');
  await visit(page, 'play?game=hex:3&rules=chooser-picker&players=human+human');
  await expect(page.locator('.legend span')).toHaveText(['Black as Chooser (you)', 'White as Picker (you)']);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 } });

  test("an edge's handle is large, and lies on no other edge", async ({ page }) => {
    await visit(page, 'play?game=sim');
    const handles = await page.locator('.table [data-name]').evaluateAll((edges) => edges.map((edge) => {
      const { x, y, width } = edge.querySelector('.face').getBoundingClientRect();
      const centre = new DOMPoint(x + width / 2, y + width / 2).matrixTransform(edge.getScreenCTM().inverse());
      return { width, edges: [...document.querySelectorAll('.reach')].filter((reach) => reach.isPointInStroke(centre)).length };
    }));
    expect(handles).toHaveLength(15);
    for (const { width, edges } of handles) expect([width >= 20, edges], `${width} px`).toEqual([true, 1]);
  });

  test('errors and results are on the screen', async ({ page }) => {
    await visit(page, 'play?game=mnk:3,3,3');
    await type(page, 'z9');
    await expect(page.locator('.table .problem')).toBeInViewport({ ratio: 1 });
    await press(page, 'Close the message');
    await press(page, 'Solve');
    await expect(page.getByRole('button', { name: 'Save the certificate' })).toBeInViewport();
    await press(page, 'Pairing');
    await expect(page.locator('.caption')).toContainText('no pairing');
    await expect(page.locator('.caption')).toBeInViewport();
    await settled(page);
    await expect(cell(page, 'b2')).toBeInViewport();
  });
});
