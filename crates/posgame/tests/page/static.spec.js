// The engine in the browser.

import { ask, click, expect, playOut, press, state, test, verdict, visit } from './support.js';

test('after one visit it works with no network @static', async ({ page, server }) => {
  await visit(page, 'play?game=tictactoe');
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  server.stop();
  await visit(page, 'play?game=hex:3');
  await click(page, 'b2');
  await press(page, 'Solve');
  await expect(verdict(page)).toContainText('Black wins');
  await visit(page, 'lessons/tictactoe/2');
  await playOut(page);
  await expect(state(page)).toContainText('has won');
});

test('each engine writes a certificate that the checker verifies', async ({ page }) => {
  for (const [setup, result] of [
    [{ game: 'mnk:5,5,4' }, 'Maker wins'],
    [{ game: 'mnk:4,4,4', rules: 'maker-maker' }, 'it is a draw'],
    [{ game: 'mnk:3,3,3', rules: 'misere' }, 'it is a draw'],
    [{ game: 'hj:4,2', rules: 'chooser-picker' }, 'Picker wins'],
    [{ game: 'hex:4' }, 'Black wins'],
    [{ game: 'chat-noir:7' }, 'Cat wins'],
    [{ game: 'connect4@4x4' }, 'it is a draw'],
    [{ game: 'gomoku:exact', lead: ['h8', 'i8', 'j8'] }, 'First wins'],
    [{ game: 'row:7@hex-plane' }, 'Breaker wins'],
  ]) {
    const { certificate } = await ask(page, 'solve', { ...setup, certify: true });
    expect((await ask(page, 'view', { file: 'certificate', data: certificate })).certificate.statement, setup.game).toContain(result);
  }
});
