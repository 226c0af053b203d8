import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { defineConfig } from '@playwright/test';

function program(variable, ...names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  const path = process.env[variable] ?? onPath;
  if (!path) throw new Error(`The tests need ${names[0]}, on the PATH or named by ${variable}.`);
  return path;
}

export const BROWSERS = {
  chromium: { browserName: 'chromium', launchOptions: { executablePath: program('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'), args: ['--disable-quic'] } },
  // An unpatched Firefox, by WebDriver BiDi. Playwright 1.65 sends a command that Debian's lacks.
  firefox: { browserName: 'firefox', launchOptions: { executablePath: program('FIREFOX', 'firefox-esr', 'firefox'), channel: 'moz-firefox' } },
};

export default defineConfig({
  testDir: 'crates/posgame/tests/page',
  outputDir: 'target/page-tests',
  reporter: 'list',
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1280, height: 900 } },
  // A test with the tag of one back end is not for the other.
  projects: Object.entries(BROWSERS).flatMap(([browser, use]) => [['server', /@static/], ['static', /@server/]].map(([backEnd, grepInvert]) =>
    ({ name: `${browser}-${backEnd}`, use: { ...use, backEnd }, grepInvert }))),
});
