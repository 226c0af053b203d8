import { mkdirSync, writeFileSync } from 'node:fs';
import { request as send } from 'node:http';

import { ENDLESS, expect, test } from './support.js';

function ask(server, path, { headers = {}, body } = {}) {
  const options = { path, method: body ? 'POST' : 'GET', headers: { 'content-type': 'application/json', ...headers } };
  return new Promise((resolve, reject) => {
    send(server.url, options, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, text, last: () => JSON.parse(text.trim().split('\n').at(-1)) });
    }).on('error', reject).end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
}

test.use({ serverOptions: ['--time-limit=2s', '--memory=200M', '--allow-host=class.test'] });

test('it listens on loopback, and refuses other hosts and origins @server', async ({ server }) => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const status = async (headers) => (await ask(server, '/api/view', { headers, body: { game: 'hex:2' } })).status;
  for (const headers of [{}, { host: 'localhost:1' }, { host: 'class.test', origin: 'http://class.test' }]) expect(await status(headers)).toBe(200);
  for (const host of ['other.test', 'localhost.other.test', '127.0.0.1.other.test']) expect(await status({ host })).toBe(403);
  for (const origin of ['http://other.test', 'null', 'http://127.0.0.1:1']) expect(await status({ origin })).toBe(403);
  expect(await status({ 'content-type': 'text/plain' })).toBe(415);
  expect((await ask(server, '/', { headers: { host: 'other.test' } })).status).toBe(403);
});

test('no file that a request names is read @server', async ({ server }, { outputDir }) => {
  const path = `${outputDir}/private.txt`;
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(path, '0 1\n1 2\n');
  const graph = Buffer.from('a b\n').toString('base64url');
  const specs = [path, `domination@${path}`, `subgraph:${path}@K4`, `congruent:triangle@${path}`, `congruent:${path}`, `join:0,2@${path}`];
  for (const body of [...specs.map((game) => ({ game })), { file: path }, { game: `subgraph:${path}`, data: graph }]) {
    expect((await ask(server, '/api/view', { body })).last(), JSON.stringify(body)).toHaveProperty('error');
  }
  expect((await ask(server, '/../Cargo.toml')).status).toBe(404);
});

test('a request has limits on size, time and memory @server', async ({ server }) => {
  const huge = await ask(server, '/api/view', { body: ' '.repeat((22 << 20) + 1) });
  expect([huge.status, huge.text]).toEqual([413, expect.stringContaining('too large')]);
  expect((await ask(server, '/api/solve', { body: { game: ENDLESS } })).last().limit).toBe('time');
  expect((await ask(server, '/api/view', { body: { game: 'random:1000000,4000000,10' } })).last().limit).toBe('memory');
  expect((await ask(server, '/api/view', { body: '{"game": 7' })).last().error).toContain('not understood');
  expect((await ask(server, '/api/view', { body: { game: 'hex:2' } })).last().result.state).toBe('Black to move.');
});

test.describe('with a class', () => {
  test.use({ serverOptions: ['--memory=200M'] });

  test('nobody is refused, and no reply waits for a long search @server', async ({ server }) => {
    const leaving = new AbortController();
    const start = () => fetch(`${server.url}api/solve`, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ game: ENDLESS }), signal: leaving.signal });
    const searches = await Promise.all(Array.from({ length: 5 }, start));
    const body = { game: 'tictactoe', moves: ['a1'], against: 'perfect', think: 2 };
    const replies = await Promise.all(Array.from({ length: 30 }, () => ask(server, '/api/reply', { body })));
    leaving.abort();
    expect(searches.map(({ status }) => status)).toEqual(Array(5).fill(200));
    expect(replies.map((reply) => reply.last().result.view.stones.flat().length)).toEqual(Array(30).fill(2));
  });
});
