import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { pageDocument } from '../../shell/page/document.js';
import { scratch } from '../support/scratch.js';
import { start, TWINTICK, twintick } from '../support/twintick.js';

const PAGE = (await pageDocument('sent', {}, new Map())).join('');
const top = scratch({
  'bundle/twintick.json': '{}',
  'bundle/index.html': 'the page',
  'bundle/data/a #&+%.gz': 'packed',
  'bundle-beside/secret.txt': 'secret',
  'secret.txt': 'secret',
  'index.html': 'no page of twintick',
  'mail/index.html': PAGE,
  'mail/letter.txt': 'secret',
});
const bundle = path.join(top, 'bundle');
fs.symlinkSync('../secret.txt', path.join(bundle, 'link.txt'));
fs.symlinkSync('..', path.join(bundle, 'up'));

const server = start(TWINTICK, ['serve', bundle, '--port', '0']);
after(() => server.child.kill());
const url = new URL((await once(server.child.stdout, 'data'))[0]);

/** The path goes out as it is written; `fetch` would tidy it. */
async function ask(target, method = 'GET') {
  const [response] = await once(http.request(url, { path: target, method }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('it serves the page on loopback, isolated', async () => {
  assert.equal(url.hostname, '127.0.0.1');
  const { body, headers } = await ask('/?run=1');
  assert.equal(body, 'the page');
  assert.equal(headers['cross-origin-opener-policy'], 'same-origin');
  assert.equal(headers['cross-origin-embedder-policy'], 'require-corp');
  assert.equal((await ask('/', 'HEAD')).headers['content-length'], '8');
});

test('a data file comes as it is, whatever its name', async () => {
  const { body, headers } = await ask(`/data/${encodeURIComponent('a #&+%.gz')}`);
  assert.deepEqual([body, headers['content-encoding']], ['packed', undefined]);
});

test('it is read-only', async () => {
  for (const method of ['POST', 'PUT', 'DELETE', 'PATCH']) {
    assert.equal((await ask('/index.html', method)).status, 405);
  }
});

test('nothing outside the folder is served, and no folder is listed', async () => {
  const outside = [
    '/../secret.txt',
    '/%2e%2e/secret.txt',
    '/..%2fsecret.txt',
    '/%252e%252e/secret.txt',
    '/../bundle-beside/secret.txt',
    '/link.txt',
    '/up/secret.txt',
    `/${top}/secret.txt`,
  ];
  for (const target of [...outside, '/data', '/data/', '/%00', '/%']) {
    assert.equal((await ask(target)).status, 404, target);
  }
});

test('a page that was sent by itself is served, and nothing beside it', async (t) => {
  for (const given of ['mail', 'mail/index.html']) {
    const { child } = start(TWINTICK, ['serve', given, '--port', '0'], { cwd: top });
    t.after(() => child.kill());
    const address = new URL((await once(child.stdout, 'data'))[0]);
    const page = await fetch(new URL('?run=1', address));
    assert.equal(page.headers.get('cross-origin-opener-policy'), 'same-origin');
    assert.ok((await page.text()) === PAGE);
    assert.equal((await fetch(new URL('letter.txt', address))).status, 404);
  }
});

test('a busy port and a folder that is no bundle are refused in one line', async () => {
  const busy = await twintick(['serve', bundle, '--port', url.port]);
  assert.equal(busy.status, 2);
  assert.match(busy.stderr, /^twintick: cannot listen on 127.0.0.1:\d+: the port is in use.*\n$/);
  const plain = await twintick(['serve', top]);
  assert.equal(plain.status, 2);
  assert.match(plain.stderr, /^twintick: .*not a bundle.*\n$/);
});

test('Ctrl-C ends it', async () => {
  server.child.kill('SIGINT');
  assert.equal((await server.ended).status, 130);
});
