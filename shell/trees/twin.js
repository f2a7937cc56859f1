// The link of a program's twin: the same objects and flags, but with names, and with the linker's map.

import path from 'node:path';

export const LINK_MAP = 'link.map';

const STRIPS = /^(-s|-Wl,(-s|-S|-x|--strip-all|--strip-debug|--discard-all))$/;

/** @param {string[]} words of a link */
export function withoutOutput(words) {
  const at = words.findLastIndex((word) => word.startsWith('-o'));
  return at < 0 ? words : words.toSpliced(at, words[at] === '-o' ? 2 : 1);
}

/**
 * @param {string[]} words of the program's link
 * @param {string} file the twin; its folder gets the map
 * @param {boolean} isWasm
 */
export function twinLink(words, file, isWasm) {
  const unnamed = withoutOutput(words);
  // To Emscripten, -s NAME=VALUE is a setting.
  const kept = unnamed.filter(
    (word, index) =>
      !STRIPS.test(word) || (isWasm && /^[A-Z_\d]+(=|$)/.test(unnamed[index + 1] ?? '')),
  );
  const map = ['-Xlinker', `-Map=${path.join(path.dirname(file), LINK_MAP)}`];
  return [...kept, ...(isWasm ? ['--profiling-funcs'] : []), ...map, '-o', file];
}
