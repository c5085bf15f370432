import { once } from 'node:events';
import { cpSync, rmSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { contest } from './project.fixture.ts';

test('ui answers only its own pages, from the runs alone, and changes nothing', async () => {
  const { serve, run, path, folder } = await contest();
  cpSync(path('runs/one'), path('unlisted'), { recursive: true });
  for (const cache of globSync('.stratbench/{history*,cases/**,modules/**}', { cwd: folder })) rmSync(path(cache));
  const files = () =>
    globSync('**', { cwd: folder, dot: true, onlyFiles: false })
      .map((name) => [name, statSync(path(name)).mtimeMs])
      .sort();
  const before = files();
  const { ui, address } = await serve();
  const { hostname, port, origin } = new URL(address);
  expect(hostname).toBe('127.0.0.1');
  const ask = async (target, headers = {}, method = 'GET') => {
    const [response] = await once(request({ hostname, port, path: target, headers, method }).end(), 'response');
    return { status: response.statusCode, body: await text(response) };
  };
  const view = async (query) => JSON.parse((await ask(`/api/view?${query}`)).body).data;

  const history = JSON.parse((await ask('/api/view')).body).data.versions;
  expect(history).toMatchObject([
    { name: 'v1', note: 'first', mean: 45, bests: 2, failures: 0 },
    { name: 'v2', note: '<i>second</i>', bests: 6, failures: 1 },
  ]);
  expect((await view('view=runs')).runs).toMatchObject([
    { folder: 'elsewhere/two', state: 'finished', done: 8, planned: 8 },
    { folder: 'runs/one' },
  ]);
  expect((await view('view=compare&from=v1&to=v2')).diff).toContain('-echo 10');
  const job = 'strategy=main&case=3&run=';
  expect((await ask(`/replay?${job}elsewhere/two`)).body).toMatch(/Drawn for 15.*Drawn for 30/s);

  for (const headers of [{ origin }, { host: 'localhost:1234' }, { 'sec-fetch-site': 'same-origin' }]) {
    expect((await ask('/api/pulse', headers)).status).toBe(200);
  }
  for (const headers of [
    { host: `other.example:${port}` },
    { host: `localhost.other.example:${port}` },
    { origin: 'http://other.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { referer: `${origin}.other.example/` },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ]) {
    for (const target of ['/', '/api/view'])
      expect([headers, (await ask(target, headers)).status]).toEqual([headers, 403]);
  }
  expect((await ask('/api/view', {}, 'POST')).status).toBe(405);
  for (const target of [
    '/main.sh',
    '/runs/../main.sh',
    '/%2e%2e/%',
    '/api/view?view=run&run=unlisted',
    '/api/view?view=run&run=runs/../unlisted',
    `/api/view?view=run&run=${path('unlisted')}`,
    '/api/view?view=version&version=../main.sh',
    `/replay?${job}unlisted`,
    '/replay?run=runs/one&strategy=main&case=../../main.sh',
  ]) {
    expect([target, (await ask(target)).status]).toEqual([target, 404]);
  }
  expect(files()).toEqual(before);

  expect(await run(`ui --port ${port}`)).toMatchObject({ code: 2, stderr: expect.stringContaining('--port 0') });
  ui.child.kill('SIGINT');
  expect((await ui.ended).code).toBe(0);
});
