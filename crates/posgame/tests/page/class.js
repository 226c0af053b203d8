// A benchmark: 30 players ask for replies with no pause, beside 4 long searches.
// POSGAME=target/release/posgame node crates/posgame/tests/page/class.js

import { ENDLESS, serve } from './support.js';

const [PLAYERS, SEARCHES, THINK, SECONDS] = [30, 4, 2, 30];
const GAMES = ['tictactoe', 'gomoku', 'hex:11', 'mnk:5,5,4', 'chat-noir:11,seed=1', 'qubic', 'connect4', 'sim', 'gomoku:exact', ENDLESS];

const [server, leaving, end] = [await serve(), new AbortController(), performance.now() + 1000 * SECONDS];
const post = (operation, body, signal) => fetch(`${server.url}api/${operation}`, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body), signal });
const ask = async (operation, body) => JSON.parse((await (await post(operation, body)).text()).trim().split('\n').at(-1));
for (let search = 0; search < SEARCHES; search++) post('solve', { game: ENDLESS }, leaving.signal).then((response) => response.text()).catch(() => {});

const times = new Map(GAMES.map((game) => [game, []]));
await Promise.all(Array.from({ length: PLAYERS }, async (_, player) => {
  const game = GAMES[player % GAMES.length];
  for (let moves = []; performance.now() < end;) {
    const start = performance.now();
    const { result, error } = await ask('reply', { game, moves, against: 'perfect', think: THINK });
    if (error) throw new Error(`${game} after ${moves}: ${error}`);
    times.get(game).push((performance.now() - start) / 1000);
    moves = result.view.turn === 'over' ? [] : [...moves, result.move];
  }
}));
for (const [game, own] of times) console.log(`${game}: ${own.length} replies, the slowest in ${Math.max(...own).toFixed(2)} s`);
leaving.abort();
server.stop();
