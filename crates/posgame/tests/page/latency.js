// A benchmark: the time from a click until the computer's answer is on the page.
// POSGAME=target/release/posgame node crates/posgame/tests/page/latency.js

import { chromium } from '@playwright/test';

import { BROWSERS } from '../../../../playwright.config.js';
import { serve, settled } from './support.js';

const GAMES = ['tictactoe', 'mnk:5,5,4', 'mnk:4,4,4&rules=maker-maker', 'hex:5', 'sim', 'connectivity@K5', 'chat-noir:11,seed=1'];

/** Runs in the page. Null once play has ended. */
function timeOneMove(turn) {
  const [table, cells] = [document.querySelector('.table'), document.querySelectorAll('.playable')];
  if (!cells.length) return null;
  return new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => table.ariaBusy === 'false' && resolve(performance.now() - start)).observe(table, { attributes: true });
    cells[(7 * turn) % cells.length].dispatchEvent(new MouseEvent('click', { bubbles: true }));
  });
}

const [server, browser] = [await serve(), await chromium.launch(BROWSERS.chromium.launchOptions)];
for (const game of GAMES) {
  const times = [];
  while (times.length < 40) {
    const page = await browser.newPage();
    await page.goto(`${server.url}#/play?game=${game}`);
    await settled(page);
    for (let time; (time = await page.evaluate(timeOneMove, times.length)) !== null; ) times.push(time);
    await page.close();
  }
  times.sort((one, other) => one - other);
  console.log(`${game}: median ${times[times.length >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
}
await browser.close();
server.stop();
