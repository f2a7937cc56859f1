// Small programs, each with one cause of size planted, and checks that hold for any report.

import assert from 'node:assert/strict';
import { rowsOf, twintick } from '../support/twintick.js';

const numbers = (count) =>
  Array.from({ length: count }, (_, at) => ((at * at * 7919) % 65521) + 1).join();

/** `before` stands above `main`, and `inside` in it. */
export const program = (before = '', inside = '') => `#include <cstdio>
#include <cstdlib>
${before}
__attribute__((noinline)) int checksum(const char* text) {
  int sum = 0;
  while (*text) sum = sum * 31 + *text++;
  return sum;
}
int main(int count, char** words) {
  std::puts(words[0]);
  ${inside}
  return checksum(words[0]) + checksum(words[count - 1]);
}
`;

export const WITH_TABLE = program(
  `extern const int squares[] = {${numbers(6000)}};`,
  'if (squares[count] == 3) return 1;',
);

export const WITH_FILE_STREAM = program(
  '#include <fstream>',
  'int read = 0; std::ifstream(words[1]) >> read; if (read) return read;',
);

/** Runs `twintick size`, and gives the rows of each column once they have been seen to add up. */
export async function columnsOf(args, cwd, expected = 0) {
  const { status, stdout, stderr } = await twintick(['size', '--format=csv', ...args], { cwd });
  assert.equal(status, expected, stderr);
  const columns = {};
  for (const row of rowsOf(stdout)) {
    (columns[[row.target, row.build].filter(Boolean).join('/')] ??= []).push(row);
  }
  for (const [total, ...rows] of Object.values(columns)) {
    assert.equal(total.name, '(total)');
    for (const key of ['bytes', 'old_bytes', 'new_bytes', 'change_bytes'].filter(
      (each) => each in total,
    )) {
      assert.equal(
        rows.reduce((sum, row) => sum + Number(row[key]), 0),
        Number(total[key]),
        key,
      );
    }
  }
  return columns;
}

export function rowNamed(rows, name) {
  const row = rows.find((each) => each.name === name);
  assert.ok(row, `no row ${name} among ${rows.map((each) => each.name).join(', ')}`);
  return row;
}
