// From clicks on vertices to moves.

/** @import {View} from '../types.js' */

/** @param {View} view @param {string[]} names @param {string} joint */
function joined(view, names, joint) {
  const isPlain = names.every((name) => /^[\w.-]+$/.test(name)) && !view.board?.names?.includes(names.join(joint));
  return names.map((name) => (isPlain ? name : `"${name.replaceAll('"', '""')}"`)).join(joint);
}

/**
 * What a click does: it makes a move, selects the first of two vertices, clears the selection, or nothing.
 * @param {View} view @param {string | undefined} selected
 * @returns {(name: string) => {move?: string, select?: string} | undefined}
 */
export function clicks(view, selected) {
  const taken = new Set(view.stones.flat());
  return (name) => {
    const isFree = !taken.has(name);
    if (view.turn === 'take') {
      if (!view.takes) return isFree ? { move: name } : undefined;
      return Object.hasOwn(view.takes, name) ? { move: view.takes[name] } : undefined;
    }
    if (view.turn === 'offer' && isFree) {
      if (selected === undefined) return { select: name };
      return name === selected ? {} : { move: joined(view, [selected, name], '/') };
    }
    if (view.turn !== 'lift') return undefined;
    if (selected !== undefined && (isFree || name === selected)) return { move: joined(view, [selected, name], ':') };
    return view.stones[view.mover].includes(name) ? { select: name } : undefined;
  };
}

/** What to click, if that is not plain. @param {View} view @param {string | undefined} selected */
export function advice(view, selected) {
  if (view.turn === 'offer') return selected === undefined ? 'Choose two.' : `Choose one more, beside ${selected}.`;
  if (view.turn === 'lift') return selected === undefined ? 'Choose a token.' : `Choose its place, or ${selected} again to stay.`;
  return '';
}

/** The label of the move that names no vertex. @param {View} view */
export function passLabel({ pass, rules }) {
  return pass === 'out' ? 'Jump off the board' : rules === 'picker-painter' ? 'Make it blue' : 'End the turn';
}
