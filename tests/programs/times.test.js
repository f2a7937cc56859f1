import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Output } from '../../portable/program/output.js';
import { printedTimes } from '../../portable/program/times.js';

const PATTERN = '(?<name>\\w+): (?<time>\\S+) (?<unit>\\S+)';

function timesIn(times, text) {
  const output = new Output(true);
  // A piece may end inside a character.
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += 4099) output.add(bytes.subarray(at, at + 4099));
  const found = printedTimes(times, [output]);
  return Array.isArray(found) ? Object.fromEntries(found.map(({ name, ns }) => [name, ns])) : found;
}

test('colours, Windows line ends and every unit read alike', () => {
  const text =
    '\ufeff\x1b[1ma\x1b[0m: 1 ns\r\nb: 2 us\r\nc: 3 \u00b5s\rd: 4 \u03bcs\ne: .5 ms\nf: 1e-3 s';
  assert.deepEqual(timesIn(PATTERN, text), { a: 1, b: 2e3, c: 3e3, d: 4e3, e: 5e5, f: 1e6 });
});

test('what may be another number is refused, not guessed', () => {
  for (const text of [
    'a: 1,5 ms',
    'a: 0,500 ms',
    'a: 1.2.3 ms',
    'a: -1 ms',
    'a: nan ms',
    'a: 1 cycles',
    'a: 1 constructor',
  ])
    assert.deepEqual(timesIn(PATTERN, text), { cause: 'bad_time', detail: text });
});

test('too much output and too many times are refused', () => {
  assert.equal(timesIn(PATTERN, 'a: 1 ms\n'.repeat(1001)).cause, 'too_much_output');
  assert.equal(timesIn(PATTERN, ' '.repeat(17 << 20)).cause, 'too_much_output');
});

test("Catch2's means, also of a name that takes several lines", () => {
  const rule = '-'.repeat(79);
  const text = `${rule}
Sums
${rule}
benchmark name                       samples       iterations    est run time
                                     mean          low mean      high mean
                                     std dev       low std dev   high std dev
${rule}
sum 20                                         100             2     3.2 ms 
                                           16.5 us       16.4 us       16.7 us 
                                            700 ns        400 ns        1.2 us 
                                                                               
a name that goes on and on, over                                               
two lines                                      100             1      1.5 m 
                                              1.5 m         1.4 m         1.6 m 
                                               1 s           1 s           1 s 

benchmark name                            samples    iterations          mean
${rule}
quick                                          100            50       250 ns 
`;
  assert.deepEqual(timesIn('catch2', text), {
    'sum 20': 16500,
    'a name that goes on and on, over two lines': 90e9,
    quick: 250,
  });
});

test("nanobench's times, in whichever column and unit", () => {
  const text = `Warning, results might be unstable:
|               ns/op |                op/s |    err% |     total | benchmark
|--------------------:|--------------------:|--------:|----------:|:----------
|            1,012.35 |          987,800.66 |    1.3% |      0.02 | \`a | b\`

| relative | complexityN |   us/byte |      byte/s |    err% |     total | Sums
|---------:|------------:|----------:|------------:|--------:|----------:|:-----
|   100.0% |          10 |      2.50 |  400,000.00 |   12.4% |      0.01 | :wavy_dash: \`one\` (Unstable with ~9 iters. Increase \`minEpochIterations\` to e.g. 90)
`;
  assert.deepEqual(timesIn('nanobench', text), { 'a | b': 1012.35, 'Sums/one': 2500 });
});
