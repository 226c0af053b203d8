// Opening a file: a game, a record, a certificate, a graph or a tiling.

import { addressOf } from '../address.js';
import { call, inWords } from '../api.js';
import { field, fileChooser, form, html, reveal, setOptions, textBox } from '../dom.js';
import { placesIn } from '../drawing.js';
import { pack } from '../files.js';

const KINDS = [['', 'A game, a record or a certificate'], ['domination', 'A graph'], ['row:8@plane', 'A tiling']];

/** Goes to a file's game, or throws why it has none. @param {File} file */
export async function openFile(file) {
  const [game, format, until] = ['#file-game', '#file-format', '#file-until'].map((id) => /** @type {HTMLInputElement | null} */ (document.querySelector(id))?.value ?? '');
  const setup = { game, format, until: until.trim(), file: file.name, data: await pack(file) };
  /** @type {import('../types.js').View} */
  const view = await call('view', setup);
  location.assign(addressOf('play', { ...setup, places: await placesIn(file, view), show: game && view.overlays.includes('tiling') ? 'tiling' : '' }));
}

/** @type {import('../main.js').Page} */
export function open() {
  const problem = html('p', { class: 'problem', role: 'alert' });
  const attempt = (/** @type {File} */ file) => {
    problem.textContent = '';
    openFile(file).catch((error) => {
      problem.textContent = inWords(error);
      reveal(problem);
    });
  };
  const chooser = fileChooser('A file', attempt);
  const game = textBox({ id: 'file-game' });
  const gameField = field('For this game', game);
  const format = textBox({ id: 'file-format', placeholder: 'as the file says' });
  const until = textBox({ id: 'file-until', inputmode: 'numeric', placeholder: 'of a record' });
  const [formatField, untilField] = [field('Format, if a message asks for one', format), field('Last move to read', until)];
  /** @type {HTMLSelectElement} */
  const kind = html('select', { onchange: () => {
    [game.value, format.value, until.value] = [kind.value, '', ''];
    [gameField.hidden, formatField.hidden, untilField.hidden] = [!kind.value, !!kind.value, !!kind.value];
  } });
  const text = html('textarea', { rows: 6, spellcheck: 'false', placeholder: 'a b\na c' });
  setOptions(kind, KINDS, '');
  gameField.hidden = true;
  return [html('div', { class: 'narrow' },
    html('h1', {}, 'Open a file'),
    html('p', {}, 'Winning sets, one a line; hMETIS, PACE, DIMACS, HIF or .pg; a Hex or Gomoku record; a Chat Noir board; a spec such as hex:7. ',
      'A certificate is checked, and then you can try defences against it.'),
    html('div', { class: 'fields' }, field('The file is', kind, 'wide'), gameField, formatField, untilField),
    html('div', { class: 'drop' }, html('p', {}, 'Drop a file anywhere on the page, or choose one.'), chooser),
    problem,
    form({}, () => attempt(new File([text.value], 'the text')), field('Or paste it here', text),
      html('div', { class: 'row' }, html('button', { class: 'primary' }, 'Open the text'))))];
}
