// Whatever is called proved is true of the position and the question on show.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

import { POSGAME, ask, click, expect, packed, press, saved, state, test, upload, verdict, visit } from './support.js';

const CELLS = ['a1', 'b1', 'c1', 'a2', 'b2', 'c2', 'a3', 'b3', 'c3'];
const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map((at) => CELLS[at]));

/** Maker's chance in random-turn tic-tac-toe, by trying all play. `mover` has won the toss, if it has been made. */
function chance([maker, breaker], mover) {
  const open = LINES.filter((line) => !line.some((name) => breaker.includes(name)));
  if (open.some((line) => line.every((name) => maker.includes(name)))) return 1;
  if (!open.length) return 0;
  const key = `${maker.toSorted()}/${breaker.toSorted()}/${mover}`;
  const free = CELLS.filter((name) => !maker.includes(name) && !breaker.includes(name));
  chance[key] ??= mover === undefined ? (chance([maker, breaker], 0) + chance([maker, breaker], 1)) / 2
    : mover === 0 ? Math.max(...free.map((name) => chance([[...maker, name], breaker])))
      : Math.min(...free.map((name) => chance([maker, [...breaker, name]])));
  return chance[key];
}

/** Maker's chance, as a verdict gives it. */
function claimed(text) {
  const [, top, bottom = 1] = /probability (\d+)(?:\/(\d+))?/.exec(text) ?? [text, /Maker has won/.test(text) ? 1 : /Breaker has won/.test(text) ? 0 : NaN];
  return top / bottom;
}

async function truth(page) {
  const owned = (player) => page.locator(`.table [data-name][aria-label$=", ${player}"]`).evaluateAll((all) => all.map((one) => one.dataset.name));
  return chance([await owned('Maker'), await owned('Breaker')], (await state(page).textContent()).includes('gives Maker') ? 0 : 1);
}

test("under random turns the opponent's verdict is for the position and the toss on show", async ({ page }) => {
  await visit(page, 'play?game=tictactoe&rules=random-turn&seed=3&players=human+perfect');
  await click(page, 'b1');
  await expect(verdict(page)).toContainText('Proved');
  expect([claimed(await verdict(page).textContent()), await truth(page)]).toEqual([0, 0]);
});

test('every chance in whole games is that of the toss on show', async ({ page }) => {
  for (const seed of [1, 2, 3, 4, 5]) {
    const setup = { game: 'tictactoe', rules: 'random-turn', seed, moves: [] };
    for (let view = await ask(page, 'view', setup); view.turn !== 'over';) {
      expect(claimed((await ask(page, 'solve', setup)).text)).toBe(chance(view.stones, view.mover));
      expect(claimed((await ask(page, 'values', setup)).verdict.text)).toBe(chance(view.stones, view.mover));
      const against = setup.moves.length % 3 ? 'perfect' : 'random';
      const reply = await ask(page, 'reply', { ...setup, against, think: 10 });
      setup.moves.push(reply.move);
      ({ view } = reply);
      if (against === 'perfect') expect(claimed(reply.verdict.text)).toBe(chance(view.stones, view.mover));
    }
  }
});

test('Solve counts the toss, and says what its certificate proves', async ({ page }) => {
  for (const seed of [1, 3]) {
    await visit(page, `play?game=tictactoe&rules=random-turn&seed=${seed}&players=human+human`);
    await press(page, 'Solve');
    await expect(verdict(page)).toContainText('ProvedWith this toss to');
    expect(claimed(await verdict(page).textContent())).toBe(await truth(page));
    await expect(page.locator('aside')).toContainText('before this toss: Maker wins with probability 141/256');
    const path = await saved(page, 'Save the certificate');
    expect(JSON.parse(execFileSync(POSGAME, ['check', path, 'tictactoe', '--rules=random-turn', '--json'])).probability).toBe('141/256');
  }
  await press(page, 'Try defences');
  await expect(page.locator('.certified')).toContainText('Before the first toss: Maker wins, with probability 141/256');
});

test('an estimate is no proof, and a chance that is nearly sure is no win', async ({ page }) => {
  await visit(page, 'play?game=hex:11&rules=random-turn&seed=1&players=human+human');
  await press(page, 'Solve');
  await expect(verdict(page)).toContainText(/^GuessWith this toss \w+ may play \w+\. An estimate/);

  const names = Array.from({ length: 70 }, (_, index) => `v${index}`);
  // Breaker blocks one of two long sets, and Maker keeps a chance of 2^-70.
  const sets = `${names.join(' ')}\n${names.map((name) => `${name}x`).join(' ')}`;
  await visit(page, `play?file=long.sets&rules=random-turn&seed=3&players=human+human&show=values&data=${packed(sets)}`);
  await expect(state(page)).toContainText('gives Breaker');
  await expect(page.locator('.table text.figure')).toHaveText(Array(140).fill('>99'));
});

test("under all rules the opponent's verdict is the value of the position after its move", async ({ page }) => {
  const result = (text) => /(\w+) (?:wins|has won)|draw/.exec(text).slice(1).join();
  for (const rules of [{ rules: 'maker-breaker', bias: '2:3' }, { rules: 'maker-maker' }, { rules: 'misere' }, { rules: 'picker-chooser' },
    { rules: 'avoider-enforcer', monotone: true }, { rules: 'chooser-picker' }, { rules: 'picker-painter' }, { rules: 'recycled', tokens: '3' }]) {
    const setup = { game: 'tictactoe', ...rules, moves: [] };
    for (let isOver = false; !isOver && setup.moves.length < 7;) {
      const reply = await ask(page, 'reply', { ...setup, against: setup.moves.length % 3 === 1 ? 'random' : 'perfect', think: 10 });
      setup.moves.push(reply.move);
      isOver = reply.view.turn === 'over';
      expect(reply.verdict.key).toBe(reply.view.key);
      if (reply.verdict.basis === 'proved') expect(result(reply.verdict.text), JSON.stringify(setup)).toBe(result((await ask(page, 'solve', setup)).text));
    }
  }
});

test('a verdict goes with a move, an undo, another starter and other rules', async ({ page }) => {
  await visit(page, 'play?game=mnk:3,3,3&players=human+human&moves=b2');
  for (const change of [
    () => press(page, 'Undo'),
    () => click(page, 'a1'),
    () => page.getByText('Set up a position').click().then(() => page.getByLabel('Who starts').selectOption('Breaker')),
    async () => {
      await page.getByText('Change the game or its rules').click();
      await page.getByLabel('Stones a turn').fill('1:2');
      await press(page, 'Start this game');
    },
  ]) {
    await press(page, 'Solve');
    await expect(verdict(page)).toContainText('Proved');
    await change();
    await expect(verdict(page)).toContainText('No verdict');
    await expect(page.getByRole('button', { name: 'Save the certificate' })).toHaveCount(0);
  }
});

test('an answer for another position is never shown, whenever it arrives @server', async ({ page, request }) => {
  await page.route(/api\/(solve|values)/, async (route) => {
    const late = await request.post(route.request().url(), { data: { ...route.request().postDataJSON(), moves: [] } });
    await route.fulfill({ response: late });
  });
  await visit(page, 'play?game=mnk:3,3,3&players=human+human&moves=b1+b2');
  await Promise.all([page.waitForResponse(/api\/solve/), press(page, 'Solve')]);
  await expect(page.getByRole('button', { name: 'Solve', exact: true })).toBeVisible();
  await Promise.all([page.waitForResponse(/api\/values/), press(page, 'Move values')]);
  await expect(page.getByRole('button', { name: 'Stop', exact: true })).toBeHidden();
  await expect(verdict(page)).toContainText('No verdict');
  await expect(page.locator('.table .value')).toHaveCount(0);
});

test("one game's pairing is not drawn on the next @server", async ({ page }) => {
  await visit(page, 'play?game=mnk:5,5,5&players=human+human&show=pairing');
  await expect(page.locator('.pair').first()).toBeAttached();
  await page.route(/api\/pairing/, () => {});
  await click(page, 'a1');
  await expect(page.locator('.pair').first()).toBeAttached();
  await page.getByText('Change the game or its rules').click();
  await page.getByLabel('Game', { exact: true }).fill('mnk:5,5,3');
  await press(page, 'Start this game');
  await expect(page.locator('.rules')).toContainText('3 in a row');
  await expect(page.locator('.pair')).toHaveCount(0);
  await expect(page.locator('.caption')).toBeEmpty();
});

/** Maker-Breaker tic-tac-toe, which Black wins in four turns and no fewer. */
function bounded(turns) {
  const times = Array.from({ length: 2 * turns - 1 }, (_, index) => `t${index + 1}`);
  const sections = { times, blackturns: times.filter((_, index) => index % 2 === 0), positions: CELLS };
  const lines = [...Object.entries(sections).flatMap(([name, items]) => [`#${name}`, items.join(' ')]), '#blackwins', ...LINES.map((line) => line.join(' '))];
  return `play?file=bounded.pg&data=${packed(lines.join('\n'))}`;
}

test("a file's bound is shown, is used up by moves, and holds for every answer", async ({ page }) => {
  const question = page.locator('.question');
  await visit(page, `${bounded(3)}&players=human+human&show=values`);
  await expect(question).toHaveText('Question. Can Black win within 3 turns?');
  await expect(verdict(page)).toHaveText('ProvedBlack cannot force a win within 3 turns with best play.');
  await expect(page.locator('.table text.figure')).toHaveText(CELLS.map(() => 'N'));
  await click(page, 'b2', 'a1');
  await expect(question).toContainText('Black has 2 turns left.');
  await press(page, 'Solve');
  await expect(verdict(page)).toContainText('Black cannot force a win within 2 turns');
  await press(page, 'Proof zone');
  await expect(page.locator('.caption')).toContainText('With no bound, Black wins');
  await page.getByLabel('Shortest win').check();
  await press(page, 'Solve');
  await expect(verdict(page)).toContainText('With no bound, Black wins in 3 turns');
  await page.getByLabel('Shortest win').uncheck();
  await click(page, 'b1', 'b3', 'c2', 'a2');
  await expect(question).toContainText('Black has no turn left.');
  await click(page, 'c1');
  await expect(question).toContainText('play goes on with no bound');
  await press(page, 'Solve');
  await expect(verdict(page)).toContainText('With no bound, Black wins');
  await press(page, 'Undo');
  await expect(question).toContainText('Black has no turn left.');
});

test('the opponent plays for the bound, and its verdict has what is left of it', async ({ page }) => {
  await visit(page, `${bounded(4)}&players=perfect+human`);
  await expect(verdict(page)).toHaveText('ProvedBlack wins within 3 turns with best play.');
  await visit(page, `${bounded(3)}&players=human+perfect`);
  await click(page, 'b2');
  await expect(verdict(page)).toHaveText('ProvedBlack cannot force a win within 2 turns with best play.');
});

test("a certificate's statement and bound are for its own position", async ({ page }) => {
  const path = test.info().outputPath('within.cert');
  execFileSync(POSGAME, ['solve', 'mnk:3,3,3', '--within=4', '--proof', path]);
  await page.goto('#/open');
  await upload(page, 'within.cert', readFileSync(path));
  await expect(page.locator('.certified')).toContainText('1 move ago: Maker wins, within 4 turns');
  await expect(page.locator('.question')).toContainText('Maker has 3 turns left.');
  await expect(verdict(page)).toContainText('Maker wins within 3 turns');
});

test('what is proved of the empty infinite board is not claimed for stones on it', async ({ page }) => {
  const stones = [0, 1, 2, 3, 4, 5, 6].map((x) => `${x},0`).join('+');
  await visit(page, `play?game=row:9@plane&lead=${stones}&players=human+pairing`);
  await click(page, '7,0');
  await expect(verdict(page)).toContainText('Guess');
  await press(page, 'Explain');
  await expect(page.locator('aside .problem')).toContainText('only if it starts empty');
});

test('a strategy is said to hold only while play has kept to it', async ({ page }) => {
  const basis = async (setup) => (await ask(page, 'reply', { ...setup, think: 30 })).verdict.basis;
  expect(await basis({ game: 'mnk:5,5,5', against: 'pairing', moves: ['a3', 'a1', 'b3', 'b1', 'c3', 'c1', 'd3'] })).toBe('guess');
  expect(await basis({ game: 'row:9@plane', against: 'perfect', moves: ['0,0', '9,5', '1,0'] })).toBe('guess');
  for (const kept of [{ game: 'mnk:5,5,5', against: 'pairing' }, { game: 'row:9@plane', against: 'pairing' }, { game: 'row:8@plane', against: 'tiling' }]) {
    const cells = kept.game.endsWith('plane') ? Array.from({ length: 25 }, (_, at) => `${at % 5},${Math.floor(at / 5)}`) : CELLS;
    for (const moves = []; moves.length < cells.length - 1;) {
      moves.push(cells.find((name) => !moves.includes(name)));
      const reply = await ask(page, 'reply', { ...kept, moves });
      expect(reply.verdict.basis, `${kept.game} ${moves}`).toBe('strategy');
      moves.push(reply.move);
    }
  }
});

test('a verdict on a window in space says that it is one', async ({ page }) => {
  await visit(page, 'play?game=row:2@space&players=human+perfect');
  await click(page, '2.2.2');
  await expect(verdict(page)).toContainText('Inside this window, Maker wins');
});
