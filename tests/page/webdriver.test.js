// Against chromedriver on loopback, behind a relay that the tests can watch and cut.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, describe, test } from 'node:test';
import which from 'which';
import { Connection } from '../../shell/remote/connection.js';
import { parseEndpoint } from '../../shell/targets/endpoint.js';
import { findBrowser } from '../../shell/targets/find-browser.js';
import { BRIEFLY, buildBundle } from '../driver/suite.js';
import { skipFor } from '../support/missing.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, TWINTICK, twintick } from '../support/twintick.js';
import { whyNo } from './browsers.js';
import { builtIn } from './suites.js';

const dist = await builtIn();
const chromedriver = which.sync('chromedriver', { nothrow: true });
const FILTER = ['--filter', '^ffi/(direct|pointer)$'];
const LOGIN = 'someone:pass%2Fword';

async function listen(t, handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  t.after(close);
  return { host: `127.0.0.1:${server.address().port}`, close };
}

function runOn(targets, ...args) {
  const counts = ['--samples', '3', '--iterations', '200000'];
  const options = [
    '--targets',
    targets,
    ...FILTER,
    ...counts,
    '--format',
    'csv',
    '--out',
    'r.json',
  ];
  return start(TWINTICK, ['run', dist, ...options, ...args]);
}

async function outcomeOf({ ended }) {
  const { status, stdout, stderr, cwd } = await ended;
  const saved = fs.readFileSync(path.join(cwd, 'r.json'), 'utf8');
  assert.doesNotMatch(stdout + stderr + saved, /someone|pass(%2F|\/)word/);
  const rows = rowsOf(stdout);
  const remote = rows.filter(({ target }) => target !== 'native');
  return { status, rows, remote, results: JSON.parse(saved) };
}

describe(
  'with chromedriver',
  { skip: whyNo('chromium') || skipFor(!chromedriver && 'chromedriver is missing') },
  () => {
    let driver;
    let port;
    before(async () => {
      driver = spawn(chromedriver, ['--port=0'], {
        detached: true,
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      for await (const line of createInterface(driver.stdout)) {
        port = /successfully on port (\d+)/.exec(line)?.[1];
        if (port) break;
      }
    });
    after(() => process.kill(-driver.pid, 'SIGKILL'));

    function capabilities(...flags) {
      const args = ['--headless', ...(process.getuid() === 0 ? ['--no-sandbox'] : []), ...flags];
      const options = { binary: findBrowser('chromium'), args };
      return ['--capabilities', JSON.stringify({ 'goog:chromeOptions': options })];
    }

    async function relay(t) {
      const requests = [];
      const server = await listen(t, (request, response) => {
        const { method, url, headers } = request;
        requests.push({ method, login: headers.authorization });
        const onward = http.request(
          { host: '127.0.0.1', port, method, path: url, headers },
          (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        );
        request.pipe(onward.on('error', () => response.destroy()));
      });
      return { ...server, requests, target: `webdriver:http://${LOGIN}@${server.host}` };
    }

    test('its results are joined unpaired, and the login goes only to the endpoint', async (t) => {
      const { target, host, requests } = await relay(t);
      const run = runOn(`native,${target}`, '--rounds', '4', ...capabilities());
      const { status, rows, remote, results } = await outcomeOf(run);
      assert.equal(status, 0);
      assert.equal(remote.length, 2);
      for (const row of remote) {
        assert.deepEqual(
          [row.target, row.status, row.rounds],
          [`webdriver:http://${host}`, 'ok', '4'],
        );
        assert.ok(row.ratio_low > 0);
        assert.equal(row.checksum, rows.find((each) => each.benchmark === row.benchmark).checksum);
      }
      const { pairing, environment } = results.targets[1];
      assert.deepEqual([pairing, environment.engine, results.notes], ['', 'Chromium', []]);
      assert.equal(requests[0].login, `Basic ${btoa('someone:pass/word')}`);
      assert.equal(requests.at(-1).method, 'DELETE');
    });

    test('a browser that cannot reach this machine is sent the page', async (t) => {
      const { target } = await relay(t);
      const cutOff = capabilities('--host-resolver-rules=MAP * ~NOTFOUND');
      const { status, remote, results } = await outcomeOf(
        runOn(`far=${target}`, '--rounds', '1', ...cutOff),
      );
      assert.equal(status, 0);
      assert.deepEqual(
        remote.map((row) => `${row.target} ${row.status}`),
        ['far ok', 'far ok'],
      );
      assert.match(results.notes.join(), /^far: .*sent through WebDriver/);
    });

    test('it gets only the variables that --env names, and no file', async (t) => {
      const { target } = await relay(t);
      const args = ['--filter', 'variable|file', '--rounds', '1', '--env', 'KEPT', ...BRIEFLY];
      const { stdout } = await twintick(
        ['run', await buildBundle(), '--targets', target, ...args, ...capabilities()],
        { cwd: scratch({ 'in.txt': 'private' }), env: { KEPT: 'named', SIZE: 'private' } },
      );
      assert.deepEqual(
        rowsOf(stdout).map(({ label, message }) => [label, message]),
        [
          ['(unset) named', 'not given: $SIZE'],
          ['(no file)', 'not given: in.txt, $SIZE'],
        ],
      );
    });

    test('Ctrl-C ends the session and keeps what was measured', async (t) => {
      const { target, requests } = await relay(t);
      const run = runOn(target, '--rounds', '1000', ...capabilities());
      await run.said(/round ([3-9]|\d\d)/);
      run.child.kill('SIGINT');
      const { status, remote } = await outcomeOf(run);
      assert.deepEqual([status, remote[0].status, requests.at(-1).method], [130, 'ok', 'DELETE']);
    });

    test('a lost connection gives error rows', async (t) => {
      const { target, close } = await relay(t);
      const run = runOn(target, '--rounds', '1000', ...capabilities());
      await run.said(/round \d/);
      close();
      const { status, remote } = await outcomeOf(run);
      assert.equal(status, 1);
      assert.equal(remote.length, 2);
      for (const row of remote)
        assert.match(`${row.status} ${row.message}`, /^error lost the remote/);
    });
  },
);

test('an endpoint that refuses gives error rows, and the local targets go on', async (t) => {
  const { host } = await listen(t, (_, response) =>
    response.writeHead(401).end('no someone:pass/word'),
  );
  const run = runOn(`native,webdriver:http://${LOGIN}@${host}`, '--rounds', '1');
  const { status, rows, remote } = await outcomeOf(run);
  assert.equal(status, 1);
  assert.deepEqual(
    rows.map((row) => row.status),
    ['ok', 'error', 'ok', 'error'],
  );
  assert.match(remote[0].message, /could not start a WebDriver session: no \*\*\*:\*\*\*/);
});

test('an endpoint that never answers is given up', async (t) => {
  const { host } = await listen(t, () => {});
  const endpoint = parseEndpoint(`http://${host}`, '');
  const connection = new Connection(endpoint, 0.2, new AbortController().signal);
  await assert.rejects(connection.open(), /no answer in 0.2 s/);
  await connection.close();
});

test('bad usage is refused in one line that holds no password', async (t) => {
  const { host } = await listen(t, () => assert.fail('nothing is to be sent'));
  const target = `webdriver:http://${LOGIN}@${host}`;
  const refusals = [
    [['run', dist, '--targets', `webdriver:${LOGIN}@${host}`], /http or https URL/],
    [['run', dist, '--targets', target.replace('webdriver', 'webdrivr')], /unknown target/],
    [['run', dist, '--targets', target, '--capabilities', '["someone"]'], /not a JSON object/],
    [['run', dist, '--targets', 'native', '--capabilities', '{}'], /need a webdriver:URL/],
    [['compare', dist, dist, '--targets', target], /lock-step.*--out/],
  ];
  for (const [args, cause] of refusals) {
    const { status, stderr } = await twintick(args);
    assert.equal(status, 2);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /someone|pass%2Fword|\n./);
  }
});
