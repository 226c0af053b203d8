// The rules on show are those of the game that is loaded.

import { ask, expect, packed, settled, test, visit } from './support.js';

test('the card of rows has the directions and the torus of its game', async ({ page }) => {
  await page.goto('');
  const card = page.locator('[data-family="row"]');
  const words = 'opposite edges joined: 4 in a row, across, down or diagonally down to the right.';
  await expect(card).toContainText(words);
  await card.click();
  await expect(page.locator('.rules')).toContainText(words);
});

test("each card's words are those of the game that it opens", async ({ page }) => {
  await page.goto('');
  await expect(page.locator('[data-family]').first()).toBeVisible();
  for (const card of await page.locator('[data-family]').all()) {
    const game = decodeURIComponent((await card.getAttribute('href')).split('game=')[1]);
    const { about, rulesText } = await ask(page, 'view', { game });
    await expect(card.locator('p')).toHaveText([about, rulesText]);
  }
});

test('sets are described as they are', async ({ page }) => {
  for (const [setup, words] of [
    [{ game: 'mnk:5,5,4' }, ': 4 in a row, across, down or diagonally.'],
    [{ game: 'mnk:5,3,4' }, ': 4 in a row, across.'],
    [{ game: 'row:3,dirs=2@4x4' }, ': 3 in a row, across or down.'],
    [{ game: 'row:3,dirs=-1:1/2:1@6x6' }, ': 3 in a row, diagonally down to the left or in steps of (2,1).'],
    [{ game: 'row:3,dirs=2:0@torus7x7' }, 'opposite edges joined: 3 in a row, in steps of (2,0).'],
    [{ game: 'row:4@torus3x5' }, ': 4 in a row, down or diagonally.'],
    [{ game: 'gomoku@torus9x9' }, 'opposite edges joined: 5 in a row, across, down or diagonally.'],
    [{ game: 'row:5,dirs=2@plane' }, 'no end: 5 in a row, across or down.'],
    [{ game: 'row:5@hex-plane' }, ': 5 in a row, in steps of (1,0), (0,1) or (1,1).'],
    [{ game: 'row:3@space' }, ': 3 in a row, in steps of (1,0,0), (0,1,0) or (0,0,1).'],
    [{ game: 'polyomino:I3@4x4' }, ': 3 in a row, across or down.'],
    [{ game: 'polyomino:O4@4x4' }, ': the copies of the shape xx/xx, turned or flipped.'],
    [{ game: 'hj:4,2' }, ': the straight lines of 4 cells, all diagonals included.'],
    [{ game: 'progression:3@9' }, ': 3 evenly spaced numbers.'],
    [{ game: 'connectivity@K4', rules: 'misere' }, 'the losing sets are the spanning trees.'],
    [{ game: 'hex:3', rules: 'picker-painter' }, 'the winning sets join top and bottom.'],
  ]) {
    expect((await ask(page, 'view', setup)).about, setup.game).toContain(words);
  }
  expect((await ask(page, 'view', { game: 'strip:9' })).about).not.toContain('in a row');
});

test('the rules have the turns, the starter and the players of the game', async ({ page }) => {
  for (const [setup, words] of [
    [{ game: 'hex:4', bias: '2:1' }, 'A turn has 2 stones for Black, and 1 for White. Whoever joins their sides wins. Black starts.'],
    [{ game: 'connect6' }, 'First starts, with 1 stone.'],
    [{ game: 'mnk:3,3,3', first: 'breaker', moves: ['a1'] }, 'Breaker starts.'],
    [{ game: 'mnk:3,3,3', rules: 'avoider-enforcer', monotone: true }, 'A turn has at least 1 stone for Avoider'],
    [{ game: 'mnk:3,3,3', rules: 'recycled', tokens: '2' }, 'Each player has 2 tokens.'],
    [{ game: 'hex:3', rules: 'picker-chooser' }, 'Black offers two vertices, White keeps one'],
    [{ file: 'two.sets', data: packed('first: a b\nsecond: b c\n') }, 'a whole winning set of their own'],
  ]) {
    expect((await ask(page, 'view', setup)).rulesText).toContain(words);
  }
});

test("a game under other rules loses its family's title", async ({ page }) => {
  await visit(page, 'play?game=rex:3&rules=maker-breaker');
  await expect(page.locator('h1')).toHaveText('rex:3');
  await expect(page.locator('.rules')).toContainText('Whoever joins their sides wins.');
});

test("a lesson's words are not shown beside another game", async ({ page }) => {
  await page.goto('#/lessons/tictactoe/1?game=mnk:4,4,3&players=human+perfect');
  await expect(page).toHaveURL(/#\/play\?game=mnk:4,4,3/);
  await settled(page);
  await expect(page.locator('main')).not.toContainText('all nine are draws');
});
