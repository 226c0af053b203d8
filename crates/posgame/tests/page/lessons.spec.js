// A pupil can do what a lesson says, and sees what it promises.

import { ask, cell, click, expect, playOut, press, settled, state, stones, test, verdict, visit, winningMove } from './support.js';

test('every step of every lesson runs, and what they claim holds', async ({ page }) => {
  await page.goto('#/lessons');
  await expect(page.locator('.card')).toHaveCount(6);
  for (const link of await page.locator('.card').evaluateAll((cards) => cards.map((card) => card.hash))) {
    for (const step of [1, 2, 3]) {
      await visit(page, link.slice(2, -1) + step);
      await expect(page.locator('.table .board')).toBeVisible();
      await expect(page.locator('.problem:not(:empty)')).toHaveCount(0);
    }
  }
  await visit(page, 'lessons/tictactoe/1');
  await expect(page.locator('[aria-label$="It is a draw"]')).toHaveCount(9);
  await visit(page, 'lessons/tictactoe/3');
  await expect(cell(page, 'a2')).toHaveAttribute('aria-label', /Maker wins/);
  await visit(page, 'lessons/pairings/3');
  await press(page, 'Slide');
  await expect(page.locator('.caption')).toContainText('every set still holds a pair');
  await expect(page.locator('.moved').first()).toBeAttached();
  await visit(page, 'lessons/hex/2');
  await expect(state(page)).toContainText('has won');
  await expect(page.locator('.thread')).toBeAttached();
  await visit(page, 'lessons/cat/2');
  await expect(winningMove(page, 'Keeper')()).toBeAttached();
});

test('a trapped tiger scores, and the next level has fewer blocks', async ({ page }) => {
  await visit(page, 'tiger?seed=1');
  let promised;
  await expect(page.locator('.blocked[data-name]')).toHaveCount(30);
  const game = await ask(page, 'level', { blocks: 30, seed: 1 });
  const best = async () => {
    promised = /scores (\d+)/.exec(await page.locator('.prose').textContent())[1];
    const moves = /moves=([^&]*)/.exec(page.url())?.[1].split('+') ?? [];
    return cell(page, (await ask(page, 'reply', { game, moves, against: 'perfect', think: 5 })).move);
  };
  expect(await playOut(page, best)).toBe('Keeper has won.');
  await expect(page.locator('.prose')).toContainText(`That is ${promised} points`);
  await page.getByRole('link', { name: 'Next level' }).click();
  await expect(page.locator('h2')).toHaveText(`Level 2. Score ${promised}.`);
  await expect(page.locator('.blocked[data-name]')).toHaveCount(29);
});

test('a hint costs what it says, also after an undo, and the tiger is never a cat', async ({ page }) => {
  await visit(page, 'tiger?seed=1&players=human+perfect');
  await expect(page.locator('.prose')).toContainText('scores 49 points');
  await press(page, 'Hint, for 5 points');
  await expect(page.locator('.prose')).toContainText('scores 44 points');
  await page.locator('.in-zone .face').click();
  await expect(verdict(page)).toContainText('Keeper');
  await expect(page.locator('main')).not.toContainText(/\bcat\b|Chat/i);
  await press(page, 'Undo');
  await expect(page.locator('.prose')).toContainText('scores 44 points');
});

test('the weights are fractions that add up, reach 1, and are proved to hold', async ({ page }) => {
  const caption = page.locator('.caption');
  await visit(page, 'lessons/erdos-selfridge/2');
  await expect(caption).toContainText('The total is 10/16.');
  await expect(cell(page, 'a1')).toHaveAttribute('aria-label', 'a1, free, weight 3/16');
  await click(page, 'a1');
  await expect(caption).toContainText('10/16 → 13/16 → 9/16');
  await expect(page.locator('.basis')).toHaveText('Strategy');
  expect(await playOut(page)).toBe('Breaker has won.');
  await expect(caption).toContainText('The total is 0.');
  await visit(page, 'lessons/erdos-selfridge/3');
  await click(page, '1');
  await expect(caption).toContainText('8/16 → 16/16 = 1 → 8/16');
  await expect(page.locator('.basis')).toHaveText('Guess');
});

test('any full Hex board can be made, and one thin chain is lit for either winner', async ({ page }) => {
  const names = [...'abcdefg'].flatMap((column) => [1, 2, 3, 4, 5, 6, 7].map((row) => column + row));
  const whites = names.filter((name) => /[345]/.test(name) && name[0] !== 'd');
  const list = (cells) => cells.join('+');
  await visit(page, `lessons/hex/1?game=hex:7&players=human+human&lead=${list(names.filter((name) => !whites.includes(name)))}&other=${list(whites)}`);
  await expect(state(page)).toContainText('Black has won');
  expect(await page.locator('.lit').count()).toBeLessThan(12);
  await click(page, 'd4');
  await expect(state(page)).toContainText('White has won');
  expect(await page.locator('.lit').count()).toBeLessThan(10);
});

test('the mirror wins at coins, for the computer and for the pupil', async ({ page }) => {
  const put = async (x, y) => {
    const table = page.getByRole('application');
    const { width, height } = await table.boundingBox();
    const scale = Math.min(width, height) / 410;
    await table.click({ position: { x: width / 2 + x * scale, y: height / 2 + y * scale } });
  };
  const last = () => (/moves=.*?([^+=]*)$/.exec(page.url())?.[1] ?? '0,0').split(',').map(Number);
  for (const [step, winner, aim] of [[1, 'computer has won', () => [70, 30]], [2, 'you have won', () => last().map((at) => -at)], [3, 'you have won', () => last().map((at) => -at)]]) {
    await visit(page, `lessons/coins/${step}`);
    while (!(await state(page).textContent()).includes('won')) await put(...aim());
    await expect(state(page)).toContainText(winner);
  }
  const count = await page.locator('.coin').count();
  await press(page, 'Restart');
  await press(page, 'Undo');
  await page.reload();
  await expect(page.locator('.coin')).toHaveCount(count);
  await page.goto('#/lessons/coins/2?moves=0,0+79,0');
  await expect(page.locator('#problem')).toContainText('does not fit');
});

test('on an endless board the runner stays in view, and the page says who wins and what the colours are @slow', async ({ page }) => {
  await visit(page, 'play?roam=square-eater');
  for (let x = 1; x <= 9; x++) {
    await click(page, `${x},0`);
    await expect(page.locator('.runner')).toBeInViewport({ ratio: 0.9 });
  }
  await expect(verdict(page)).toContainText('is winning whatever King does');
  await expect(page.locator('.legend')).toContainText('where Devil means to build the fence');
  await page.getByLabel('King', { exact: true }).selectOption('Traps');
  await expect(page.locator('.habits')).toContainText('King feints at corners.');
});

test('Breaker can answer however far apart the stones lie, and Centre finds one', async ({ page }) => {
  for (const [game, against] of [['row:9@plane', 'pairing'], ['row:8@plane', 'tiling']]) {
    const moves = [];
    for (const move of ['0,0', '149,0', '-1000000,1000000']) {
      const reply = await ask(page, 'reply', { game, against, moves: [...moves, move] });
      expect(reply.verdict.basis).toBe('strategy');
      moves.push(move, reply.move);
    }
  }
  await visit(page, 'play?game=row:9@plane&players=human+human&moves=0,0+149,0');
  await press(page, 'Centre');
  await settled(page);
  expect(await stones(page)).toBe('149,0, Breaker');
});
