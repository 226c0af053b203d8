// Solving the position, its reasons, and the files that come of it.

import { addressOf } from '../address.js';
import { Errand, call, inWords, progressInWords } from '../api.js';
import { button, checkBox, fill, html, panel } from '../dom.js';
import { decode, download, standalone } from '../files.js';
import { HUMAN } from '../table/match.js';
import { onView } from './players.js';

/** @import {Table} from '../table/table.js' */

/** @param {Table} table @param {AbortSignal} leaving */
export function solvePanel({ match, board }, leaving) {
  const errand = new Errand();
  const [certify, shortest] = [checkBox('With a certificate', true), checkBox('Shortest win')];
  const progress = html('p', { class: 'muted progress' });
  const findings = html('div');
  let isRunning = false;

  /** @param {string} note */
  const rest = (note) => {
    errand.stop();
    [isRunning, start.textContent, progress.textContent] = [false, 'Solve', note];
  };

  /** @param {string} operation @param {(result: any) => void} show */
  const run = async (operation, show) => {
    const signal = errand.start();
    [isRunning, start.textContent, progress.textContent] = [true, 'Stop solving', 'Searching'];
    fill(findings, []);
    try {
      const request = { ...match.setup, certify: certify.box.checked, shortest: shortest.box.checked };
      const result = await call(operation, request, signal, (news) => {
        if (news.progress) progress.textContent = `Searching: ${progressInWords(news.progress)}`;
      });
      if (match.isOnShow(result)) show(result);
      rest('');
    } catch (error) {
      if (signal.aborted) return;
      rest('');
      fill(findings, [html('p', { class: 'problem', role: 'alert' }, inWords(error))]);
    }
  };

  /** @param {import('../types.js').Verdict & {certificate?: string, proves?: string}} result */
  const showSolution = ({ certificate, proves, ...verdict }) => {
    match.verdict = verdict;
    match.changed();
    fill(findings, [html('p', {}, verdict.text), certificate && proves && html('p', { class: 'muted' }, proves), !!certificate && html('div', { class: 'row' },
      button('Save the certificate', () => download(decode(certificate), match.view?.name ?? null, 'cert.gz')),
      button('Try defences', () => location.assign(addressOf('play', { file: 'certificate', data: certificate, places: match.setup.places }))))]);
  };

  /** @param {{heading: string, criteria: {name: string, concludes: string | null, reason: string, side: number | null}[]}} result */
  const showCriteria = ({ heading, criteria }) => {
    const rows = criteria.toSorted((one, other) => Number(!one.concludes) - Number(!other.concludes)).map(({ name, concludes, reason, side }) => {
      const players = [0, 1].map((seat) => (seat === side ? name : HUMAN));
      return html('li', {}, html('b', {}, `${name}: ${concludes ?? 'does not apply'}`), html('p', { class: 'muted' }, reason),
        side !== null && button('Play against it', () => match.go({ ...match.setup, players, moves: [] }, { future: [match.moves] })));
    });
    fill(findings, [html('p', { class: 'muted' }, rows.length ? heading : 'No criterion is about these rules.'), html('ul', {}, ...rows)]);
  };

  const start = button('Solve', () => (isRunning ? rest('Stopped. The result is unknown.') : run('solve', showSolution)), { class: 'primary' });
  const explain = button('Explain', () => run('explain', showCriteria));
  const picture = button('Save as SVG', () => download(standalone(board.picture.element), match.view?.name ?? null, 'svg'));
  const options = html('div', { class: 'row' }, certify.element, shortest.element);
  onView(match, (view) => {
    rest('');
    fill(findings, []);
    start.hidden = options.hidden = view.rules === 'roam';
    explain.hidden = !view.overlays.includes('potential');
    picture.hidden = !view.board;
  });
  leaving.addEventListener('abort', () => errand.stop());
  return panel('Analyse', true, html('div', { class: 'row' }, start, explain, picture), options, progress, findings);
}
