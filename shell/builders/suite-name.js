/**
 * A name that is safe in file names and URLs.
 * @param {string} text
 */
export function suiteName(text) {
  const letters = text.normalize('NFD').replace(/\p{M}/gu, '');
  return (
    letters
      .match(/[A-Za-z0-9_]+/g)
      ?.join('-')
      .slice(0, 64) ?? 'suite'
  );
}
