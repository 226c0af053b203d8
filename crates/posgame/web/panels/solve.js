// Solving the position, its reasons, and the files that come of it.

import { addressOf } from '../address.js';
import { Errand, call, inWords, progressInWords } from '../api.js';
import { button, checkBox, enable, fill, html, panel, reveal } from '../dom.js';
import { decode, download, standalone } from '../files.js';
import { HUMAN } from '../table/match.js';

/** @import {Table} from '../table/table.js' */
/** @import {Verdict} from '../types.js' */

/** @typedef {Verdict & {certificate?: string, proves?: string}} Solution */
/** @typedef {{key: string, heading: string, criteria: {name: string, concludes: string | null, reason: string, side: number | null}[]}} Criteria */

const MOST_KEPT = 32;

/** By the key of their position, so that no move costs a long search. @type {Map<string, Solution>} */
const solutions = new Map();

/** @param {Table} table @param {AbortSignal} leaving */
export function solvePanel(table, leaving) {
  const [{ match, board }, errand] = [table, new Errand()];
  const [certify, shortest] = [checkBox('With a certificate', true), checkBox('Shortest win')];
  const progress = html('p', { class: 'muted progress' });
  const findings = html('div');
  let isRunning = false;

  /** @param {string} note */
  const rest = (note) => {
    errand.stop();
    [isRunning, start.textContent, progress.textContent] = [false, 'Solve', note];
    enable(explain, true);
  };

  /** It goes on while moves are made. @param {string} operation @param {(result: any) => void} take */
  const run = async (operation, take) => {
    const [signal, asked] = [errand.start(), { key: match.view?.key }];
    [isRunning, start.textContent, progress.textContent] = [true, 'Stop solving', 'Searching'];
    enable(explain, false);
    reveal(progress);
    try {
      const request = { ...match.setup, certify: certify.box.checked, shortest: shortest.box.checked };
      const result = await call(operation, request, signal, (news) => {
        progress.textContent = `Searching${match.isOnShow(asked) ? '' : ' an earlier position'}: ${progressInWords(news)}`;
      });
      rest(match.isOnShow(result) ? '' : 'The answer is about an earlier position, and shows when you go back there.');
      take(result);
    } catch (error) {
      if (signal.aborted) return;
      rest('');
      fill(findings, [html('p', { class: 'problem', role: 'alert' }, `${match.isOnShow(asked) ? '' : 'In an earlier position: '}${inWords(error)}`)]);
    }
    if (match.isOnShow(asked)) reveal(findings);
  };

  /** @param {Solution} solution */
  const showSolution = ({ certificate, proves, ...verdict }) => {
    match.verdict = verdict;
    fill(findings, [html('p', {}, verdict.text), certificate && proves && html('p', { class: 'muted' }, proves), !!certificate && html('div', { class: 'row' },
      button('Save the certificate', () => download(decode(certificate), match.view?.name ?? null, 'cert.gz')),
      button('Try defences', () => location.assign(addressOf('play', { file: 'certificate', data: certificate, places: match.setup.places }))))]);
    match.changed();
  };

  /** @param {Solution} solution */
  const takeSolution = (solution) => {
    solutions.delete(solution.key);
    solutions.set(solution.key, solution);
    for (const key of [...solutions.keys()].slice(0, -MOST_KEPT)) solutions.delete(key);
    if (match.isOnShow(solution)) showSolution(solution);
  };

  /** They stand below any solution. @param {Criteria} found */
  const showCriteria = ({ key, heading, criteria }) => {
    if (!match.isOnShow({ key })) return rest('');
    const rows = criteria.toSorted((one, other) => Number(!one.concludes) - Number(!other.concludes)).map(({ name, concludes, reason, side }) => {
      const players = [0, 1].map((seat) => (seat === side ? name : HUMAN));
      return html('li', {}, html('b', {}, `${name}: ${concludes ?? 'does not apply'}`), html('p', { class: 'muted' }, reason),
        side !== null && button('Play against it', () => table.change({ ...match.setup, players, moves: [] })));
    });
    showKnown();
    findings.append(html('p', { class: 'muted' }, rows.length ? heading : 'No criterion is about these rules.'), html('ul', {}, ...rows));
  };

  const showKnown = () => {
    const known = solutions.get(match.view?.key ?? '');
    if (known) showSolution(known);
    else fill(findings, []);
  };

  const start = button('Solve', () => (isRunning ? rest('Stopped. The result is unknown.') : run('solve', takeSolution)), { class: 'primary' });
  const explain = button('Explain', () => isRunning || run('explain', showCriteria));
  const picture = button('Save as SVG', () => download(standalone(board.picture.element), match.view?.name ?? null, 'svg'));
  const options = html('div', { class: 'row' }, certify.element, shortest.element);
  let key = '';
  match.onView((view) => {
    start.hidden = options.hidden = view.rules === 'roam';
    explain.hidden = !view.hasCriteria;
    picture.hidden = !view.board;
    if (view.key === key) return;
    key = view.key;
    if (!isRunning) rest('');
    showKnown();
  });
  leaving.addEventListener('abort', () => errand.stop());
  return panel('Analyse', true, html('div', { class: 'row' }, start, explain, picture), options, progress, findings);
}
