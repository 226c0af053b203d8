// A benchmark: the engine in each browser, on a first visit, beside the command on one thread.
// POSGAME=target/release/posgame node crates/posgame/tests/page/speed.js

import { execFileSync } from 'node:child_process';

import { chromium, firefox } from '@playwright/test';

import { BROWSERS } from '../../../../playwright.config.js';
import { POSGAME, ask, host } from './support.js';

const GAMES = [['strip:13'], ['qubic'], ['hex:8'], ['gomoku', '', 'h8 f6'], ['chat-noir:13'], ['connect4@6x6'], ['mnk:5,5,4', 'avoider-enforcer']];

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const site = await host();
const browsers = await Promise.all([chromium, firefox].map((kind) => kind.launch(BROWSERS[kind.name()].launchOptions)));
for (const [game, rules = '', moves = ''] of GAMES) {
  const options = Object.entries({ rules, moves, threads: 1, memory: '1G' }).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  const native = await seconds(() => execFileSync(POSGAME, ['solve', game, ...options]));
  const line = [`${game} ${rules}${moves}: ${native.toFixed(2)} s`];
  for (const browser of browsers) {
    const page = await browser.newPage({ baseURL: site.url });
    await ask(page, 'view', { game });
    const time = await seconds(() => ask(page, 'solve', { game, rules, moves: moves.split(' ').filter(Boolean) }));
    line.push(`${browser.browserType().name()} ${(time / native).toFixed(1)}x`);
    await page.close();
  }
  console.log(line.join(', '));
}
await Promise.all(browsers.map((browser) => browser.close()));
site.stop();
