// Addresses that earlier versions made, with what those showed. None may ever be changed or removed.

import { readFileSync } from 'node:fs';

import { expect, settled, state, stones, test } from './support.js';

const KEPT = JSON.parse(readFileSync(new URL('addresses.json', import.meta.url), 'utf8'));

test('a stored address opens on the same page, with the same position', async ({ page }) => {
  for (const kept of KEPT) {
    await page.goto('about:blank');
    await page.goto(kept.address);
    await expect(state(page), kept.address).toHaveText(kept.state);
    await settled(page);
    expect(await stones(page), kept.address).toBe(kept.stones);
    expect(new URL(page.url()).hash).toBe(kept.address);
  }
});
