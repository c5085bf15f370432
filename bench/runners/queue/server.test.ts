import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';
import { parseAddress } from './address.ts';
import { describeWithRedis, expectWhole, farm, says } from './farm.fixture.ts';
import { freePort, startRedis } from './redis.fixture.ts';
import { connect } from './server.ts';

const PASSWORD = 'sesame/4 #2';
const withPassword = (url, password = PASSWORD) => url.replace('//', `//:${encodeURIComponent(password)}@`);

test('without a server, both commands say so and leave no folder', async () => {
  const space = workspace();
  const url = `redis://127.0.0.1:${await freePort()}`;
  for (const command of ['run red-knight --out out', 'worker --threads 1']) {
    const { code, stderr } = await space.run(`${command} --queue ${withPassword(url)}`);
    expect(code).toBe(1);
    expect(stderr).toContain(`cannot use the server at ${url}: connect ECONNREFUSED`);
    expect(stderr).not.toContain('sesame');
  }
  expect(existsSync(space.path('out'))).toBe(false);
});

test('a port that accepts and stays silent is given up', async () => {
  const silent = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  onTestFinished(() => void silent.close());
  await once(silent, 'listening');
  await expect(connect(parseAddress(`redis://127.0.0.1:${silent.address().port}`))).rejects.toThrow('no answer within');
});

describeWithRedis('the server of a queue', () => {
  test('a wrong or missing password and a missing database are named', async () => {
    const { server, space } = await farm({}, { password: PASSWORD });
    const wrong = await space.run(`run red-knight --queue ${withPassword(server.url, 'sesame')}`);
    expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('refuses the password') });
    expect(wrong.stderr).not.toContain('sesame');
    await expect(connect(parseAddress(server.url, {}))).rejects.toThrow('needs a password');
    await expect(connect(parseAddress(withPassword(`${server.url}/99`)))).rejects.toThrow('DB index is out of range');
  });

  test('a server that evicts is refused', async () => {
    const { server } = await farm({}, { settings: ['--maxmemory-policy', 'allkeys-lru'] });
    await expect(connect(parseAddress(server.url))).rejects.toThrow('must be noeviction, got allkeys-lru');
  });

  test('the password reaches no file, message or program', async () => {
    const { server, space } = await farm({}, { password: PASSWORD });
    const url = withPassword(`${server.url}/3`);
    const env = { STRATBENCH_QUEUE_PASSWORD: PASSWORD, MY_QUEUE: url, REDISCLI_AUTH: PASSWORD };
    // Naming a variable asks for it to be inherited.
    const spy = ['--exec', 'spy=env >&2; echo Impossible # STRATBENCH_QUEUE_PASSWORD'];
    const lender = space.start(['worker', '--queue', 'env:MY_QUEUE', '--threads', '1', ...spy], {
      env: { ...env, TMPDIR: space.folder },
    });
    const batch = ['run', 'red-knight', '--seeds', '1', '--budget', '20s'];
    const outputs = [
      await space.run([...batch, ...spy, '--queue', url, '--out', 'out']),
      await space.run([...batch, ...spy, '--out', 'local'], { env: { STRATBENCH_QUEUE_PASSWORD: PASSWORD } }),
    ];
    expect(outputs).toMatchObject([{ code: 0 }, { code: 0 }]);
    expect(JSON.parse(space.read('out/manifest.json')).queue).toBe(`${server.url}/3`);
    const files = readdirSync(space.path('out')).flatMap((name) => (name.includes('.') ? `out/${name}` : []));
    const logs = [await space.run('log out spy 1'), await space.run('log local spy 1')];
    for (const { stdout } of logs) expect(stdout).toContain('STRATBENCH_SEED');
    expect(JSON.stringify([outputs, logs, lender.output, files.map(space.read)])).not.toContain('sesame');
  });

  test('TLS works with a trusted certificate, and a user confined to its own keys suffices', async () => {
    const space = workspace();
    const [key, certificate] = [space.path('key.pem'), space.path('certificate.pem')];
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test';
    const names = ['-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', certificate];
    execFileSync('openssl', [...request.split(' '), ...names], { stdio: 'ignore' });
    const server = await startRedis((port) => [
      ...`--port 0 --tls-port ${port} --tls-auth-clients no`.split(' '),
      ...['--tls-key-file', key, '--tls-cert-file', certificate],
      ...'--user default off --user bench on >sesame ~stratbench:* &stratbench:* +@all -@dangerous +info'.split(' '),
    ]);
    onTestFinished(server.remove);
    const url = `rediss://bench@127.0.0.1:${server.port}`;
    const secret = { STRATBENCH_QUEUE_PASSWORD: 'sesame' };
    await expect(connect(parseAddress(url, secret))).rejects.toThrow('NODE_EXTRA_CA_CERTS');
    await expect(connect(parseAddress(url.replace('rediss', 'redis'), secret))).rejects.toThrow('without TLS?');

    const env = { ...secret, NODE_EXTRA_CA_CERTS: certificate, TMPDIR: space.folder };
    await says(space.start(`worker --threads 1 --queue ${url}`, { env }), 'lends');
    const ending = await space.run(`run red-knight direct --budget 20s --out out --queue ${url}`, { env });
    expect(ending).toMatchObject({ code: 0, stderr: expect.not.stringContaining('keys stay') });
    expectWhole(space.rows('out'), 10);
  });
});
