const figure = new Intl.NumberFormat('en-US', {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
}).format;

/** @param {import('./contest.js').Outcome} outcome */
function cells({ target, oursNs, theirsNs, speedUp, lowest, highest, met, unchecked }) {
  const least = figure(target.atLeast);
  return [
    target.title,
    figure(oursNs),
    figure(theirsNs),
    `${figure(speedUp)}x`,
    `${figure(lowest)} to ${figure(highest)}`,
    target.atMost === undefined ? `>= ${least}` : `${least} to ${figure(target.atMost)}`,
    met ? 'met' : unchecked ? 'not checked' : 'MISSED',
  ];
}

/** @param {import('./contest.js').Outcome[]} outcomes */
export function table(outcomes) {
  const header = ['', 'ours, ns', 'theirs, ns', 'speed-up', 'rounds', 'target', ''];
  const rows = [header, ...outcomes.map(cells)];
  const widths = header.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0])))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
