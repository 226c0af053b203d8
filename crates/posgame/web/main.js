// Shows the page that the address names.

import { readAddress } from './address.js';
import { Errand, inWords } from './api.js';
import { fill, html } from './dom.js';
import { draw } from './pages/draw.js';
import { gallery } from './pages/gallery.js';
import { lessons } from './pages/lessons.js';
import { open, openFile } from './pages/open.js';
import { play } from './pages/play.js';
import { tiger } from './pages/tiger.js';
import { followAddress } from './table/sitting.js';

/** @typedef {(visit: {path: string[], setup: import('./types.js').Setup, leaving: AbortSignal}) => Node[] | Promise<Node[]>} Page */

const PAGES = new Map(Object.entries({ '': gallery, play, lessons, draw, open, tiger }));
const [main, problem, theme] = ['main', '#problem', '#theme'].map((selector) => /** @type {HTMLElement} */ (document.querySelector(selector)));
const visit = new Errand();

/** @param {unknown} error */
function report(error) {
  problem.textContent = inWords(error);
  if (problem.textContent) scrollTo(0, 0);
}

async function show() {
  const leaving = visit.start();
  problem.textContent = '';
  fill(main, [html('p', { class: 'muted loading', role: 'status' }, 'Loading…')]);
  try {
    const { path, setup } = await readAddress(location.hash);
    if (leaving.aborted) return;
    const page = PAGES.get(path[0]);
    if (!page) throw new Error('There is no such page.');
    for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = link.getAttribute('href') === `#/${path[0]}` ? 'page' : null;
    const parts = await page({ path, setup, leaving });
    if (leaving.aborted) return;
    fill(main, parts);
    document.title = `${main.querySelector('h1')?.textContent} - posgame`;
  } catch (error) {
    if (leaving.aborted) return;
    fill(main, []);
    report(error);
  }
}

addEventListener('hashchange', async () => {
  if (await followAddress().catch(report)) return;
  scrollTo(0, 0);
  await show();
  main.focus({ preventScroll: true });
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file).catch(report);
});

const { dataset } = document.documentElement;
theme.addEventListener('click', () => {
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  localStorage.setItem('theme', dataset.theme);
});
show();
dataset.theme = localStorage.getItem('theme') ?? '';
