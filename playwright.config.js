import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { defineConfig } from '@playwright/test';

const onPath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
if (!executablePath) throw new Error('The tests need Chromium, on the PATH or named by CHROMIUM.');

export default defineConfig({
  testDir: 'crates/posgame/tests/page',
  outputDir: 'target/page-tests',
  reporter: 'list',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: { executablePath, args: ['--disable-quic'] }, viewport: { width: 1280, height: 900 } },
});
