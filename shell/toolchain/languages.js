/**
 * @param {string} file
 * @returns {'c' | 'c++' | undefined} by its name
 */
export function languageOf(file) {
  if (file.endsWith('.c')) return 'c';
  return /\.(c|cc|cpp|cxx|c\+\+)$/i.test(file) ? 'c++' : undefined;
}

/** Whether it is JavaScript or TypeScript. @param {string} file */
export const isScript = (file) => /\.m?[jt]s$/.test(file);
