// Every command in every format, with text that would break out of it.

import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import MarkdownIt from 'markdown-it';
import { repository } from '../support/repository.js';
import { twintick } from '../support/twintick.js';
import { formats, native, wasm } from './files.js';

const hostile = (mark) => `=${mark} </script><img src=x onerror=f()> *a* [b](c) |,"\\ \x1b[2J\r.`;
const spelled = (text) => text.replace('\x1b', '\\u001b').replace('\r', '\\u000d');
const [NAME, SUBJECT, LABEL] = ['name', 'subject', 'label'].map(hostile);

const source = (body, time = '') => `#include <benchmark/benchmark.h>
    static void takes(benchmark::State& state) {
      for (auto _ : state) ${body};
    }
    BENCHMARK(takes)->Name(${JSON.stringify(NAME)})${time};
    BENCHMARK_MAIN();`;
const taking = (ns) => ({
  'b.cpp': source(`state.SetIterationTime(${ns}e-9)`, '->UseManualTime()'),
  'profiled.cpp': source('benchmark::ClobberMemory()'),
});
const { folder: cwd, commit } = repository();
const good = commit(taking(1000));
const bad = commit(taking(2000), SUBJECT);

const stringsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

function readTerminal(output) {
  assert.doesNotMatch(output, /[^\P{Cc}\n]/u);
  return output.split('\n');
}

function readJson(output) {
  readTerminal(output);
  return stringsIn(JSON.parse(output));
}

/** Each fails unless all of the output is of its format, and gives the texts that a reader sees. */
const READERS = {
  table: readTerminal,
  percentiles: readTerminal,
  json: readJson,
  gbench: readJson,
  speedscope: readJson,
  csv(output) {
    const cells = parse(output).flat();
    for (const cell of cells) assert.doesNotMatch(cell, /^[=@]/);
    return cells;
  },
  md(output) {
    readTerminal(output);
    const tokens = new MarkdownIt({ html: true }).parse(output, {});
    for (const { content } of tokens.filter(({ type }) => type === 'html_block')) {
      assert.match(content, /^(<details><summary>[^<]*<\/summary>|<\/details>)\n$/);
    }
    const lines = tokens.filter(({ type }) => type === 'inline').map(({ children }) => children);
    for (const { type } of lines.flat()) assert.match(type, /^(text|code_inline)$/);
    return lines.map((line) => line.map(({ content }) => content).join(''));
  },
  html(output) {
    assert.ok(output.endsWith('</html>\n') && !output.includes('<img src=x'));
    const [, packed] = /data-file="0">([^<]*)</.exec(output);
    return readJson(gunzipSync(Buffer.from(packed, 'base64')).toString());
  },
};

function assertShows(format, output, text) {
  const wanted = ['table', 'percentiles', 'md'].includes(format) ? spelled(text) : text;
  assert.ok(
    READERS[format](output).some((each) => each.includes(wanted)),
    `${format} lacks ${spelled(text)}:\n${output.slice(0, 2000)}`,
  );
}

const MEASURE = ['--targets=native', '--samples=2', '--iterations=4', '--rounds=1'];
const OF_VERDICTS = ['table', 'csv', 'md', 'json'];

for (const [command, args, own, status, shown] of [
  ['run', ['b.cpp'], formats, 0, [NAME]],
  ['explain', ['profiled.cpp', '--iterations=1000000'], [...formats, 'speedscope'], 0, [NAME]],
  ['compare', ['b.cpp', '--base', good], OF_VERDICTS, 1, [NAME]],
  ['bisect', ['b.cpp', '--good', good, '--bad', bad], OF_VERDICTS, 0, [NAME, SUBJECT]],
]) {
  test(`${command}, and a report of what it saves, keep text as text in every format`, async () => {
    const out = path.join(cwd, `${command}.json`);
    const words = [command, ...MEASURE, ...args, '--label', LABEL, '--out', out];
    for (const format of [...own, 'html']) {
      const live = await twintick([...words, '--format', format], { cwd });
      assert.equal(live.status, status, live.stderr);
      const others = command === 'run' ? [twintick, wasm] : [];
      const reporters = format === 'html' ? others.slice(0, 1) : [native, ...others];
      const saved = reporters.map((program) => program(['report', out, '--format', format]));
      for (const { stdout, stderr } of [live, ...(await Promise.all(saved))]) {
        readTerminal(stderr);
        for (const text of shown) assertShows(format, stdout, text);
      }
    }
  });
}

test('bisect says in the format asked for that its ends are one commit', async () => {
  const words = ['bisect', 'b.cpp', '--good', bad, '--bad', bad, ...MEASURE];
  for (const format of ['table', 'json']) {
    const { status, stdout } = await twintick([...words, '--format', format], { cwd });
    assert.equal(status, 1);
    assertShows(format, stdout, 'they are the same commit');
  }
});

test('a format that a command cannot write is refused before anything is measured', async () => {
  for (const [format, ...words] of [
    ['speedscope', 'run'],
    ['gbench', 'compare', '--base', good],
    ['percentiles', 'bisect', '--good', good, '--bad', bad],
  ]) {
    const { status, stdout, stderr } = await twintick([...words, 'b.cpp', '--format', format], {
      cwd,
    });
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /^twintick: --format .*\n$/);
  }
});
