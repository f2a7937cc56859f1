/**
 * The prerequisites in the make rule that a compiler writes for `-MD -MT object`.
 * @param {string} rule
 */
export function parseDepfile(rule) {
  const list = rule.slice(rule.indexOf(':') + 1).replaceAll('\\\n', ' ');
  return (list.match(/(?:\\[ \t]|[^ \t\n])+/g) ?? []).map((word) =>
    word.replace(/\\([ \t#:])/g, '$1').replaceAll('$$', '$'),
  );
}
