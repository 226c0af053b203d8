// A server of the test's own, and the ways in which a person uses the page.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { test as base, expect } from '@playwright/test';

export { expect };
export const POSGAME = process.env.POSGAME ?? join(process.env.CARGO_TARGET_DIR ?? 'target', 'debug', 'posgame');
/** An open problem, so that only a limit ends its search. */
export const ENDLESS = 'mnk:9,9,5';

export async function serve(...options) {
  const child = spawn(POSGAME, ['serve', '--port', '0', '--no-open', ...options], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [line] = await once(child.stdout, 'data');
  return { url: /http:\S+/.exec(line)[0], stop: () => child.kill() };
}

export const test = base.extend({
  serverOptions: [[], { option: true }],
  server: async ({ serverOptions }, use) => {
    const server = await serve(...serverOptions);
    await use(server);
    server.stop();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('request', (request) => request.url().includes(server.url.slice(0, -1)) || complaints.push(request.url()));
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export const state = (page) => page.locator('.state');
export const verdict = (page) => page.locator('.verdict');
export const cell = (page, name) => page.locator(`.table [data-name=${JSON.stringify(name)}]`);
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Waits until the computer has nothing more to play. */
export async function settled(page) {
  await expect(page.locator('.table')).toHaveAttribute('aria-busy', 'false');
}

export async function visit(page, query) {
  await page.goto('about:blank');
  await page.goto(`#/${query}`);
  await settled(page);
}

export async function click(page, ...names) {
  for (const name of names) {
    await cell(page, name).locator('.face').click();
    await settled(page);
  }
}

/** Clicks whatever `choose` finds until play ends. */
export async function playOut(page, choose = () => page.locator('.playable').first()) {
  while (!/has won|draw|final score/.test(await state(page).textContent())) {
    await (await choose()).locator('.face').click();
    await settled(page);
  }
  return state(page).textContent();
}

/** A move that the overlay of values shows to win. */
export function winningMove(page, player) {
  return () => page.locator(`.playable[aria-label*="${player} wins"]`).first();
}

/** A file as an address holds it. */
export const packed = (contents) => gzipSync(contents).toString('base64url');

/** The result of one of the page's own requests. */
export async function ask(request, operation, data) {
  const last = JSON.parse((await (await request.post(`api/${operation}`, { data })).text()).trim().split('\n').at(-1));
  expect(last.error).toBeUndefined();
  return last.result;
}

/** The path of the file that a button saves. */
export async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, label)]);
  return download.path();
}

export async function upload(page, name, contents) {
  await page.getByLabel('A file', { exact: true }).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(contents) });
}
