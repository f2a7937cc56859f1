// Modules that are written byte by byte, so that every size in them is known.

const number = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...number(value >>> 7)]);
const sized = (bytes) => [...number(bytes.length), ...bytes];
const list = (items) => [...number(items.length), ...items.flat()];
const text = (value) => sized([...Buffer.from(value)]);
const section = (id, bytes) => [id, ...sized(bytes)];

const [TYPE, FUNCTION, CODE, NOP, END] = [1, 3, 10, 0x01, 0x0b];

/** `functions` has the name of each and its bytes in the file, from 3 to 128 or from 130 to 16,385. */
export function moduleWith(functions, { named = true } = {}) {
  const body = (bytes) => sized([0, ...Array(bytes - 2 - number(bytes - 1).length).fill(NOP), END]);
  const names = section(1, list(functions.map(([name], at) => [...number(at), ...text(name)])));
  return Buffer.from([
    ...[0, ...Buffer.from('asm'), 1, 0, 0, 0],
    ...section(TYPE, list([[0x60, 0, 0]])),
    ...section(FUNCTION, list(functions.map(() => [0]))),
    ...section(CODE, list(functions.map(([, bytes]) => body(bytes)))),
    ...(named ? section(0, [...text('name'), ...names]) : []),
  ]);
}

export const HOSTILE = ['=1+1', '<img src=x onerror=alert`1`>', 'a|b\x1b[31m"c",@here'];

export const FUNCTIONS = [
  ['parse(char const*)', 1000],
  ['void sort<int>(int*)', 300],
  ['void sort<std::pair<int, char>>(std::pair<int, char>*)', 400],
  ['_Z4sortILi3EEvv', 50],
  ['std::__2::locale::locale()', 700],
  ['dlmalloc', 600],
  ['memcpy', 90],
  ...HOSTILE.map((name, at) => [name, 200 + at]),
];
