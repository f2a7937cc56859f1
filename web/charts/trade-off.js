// Time against size, a mark for each build of one suite on one target.

import * as Plot from '@observablehq/plot';
import { shortLabels } from './labels.js';
import {
  colourOf,
  grid,
  leftAxis,
  levelAxis,
  logScale,
  picture,
  symbolOf,
  tickNumber,
} from './plot.js';

const HEIGHT = 240;
const MARGINS = { marginLeft: 52, marginTop: 20, marginBottom: 24, marginRight: 40 };
const INSET = 16;
const LINE_HEIGHT = 13;
const CHARACTER_WIDTH = 7;
const LABEL_CHARACTERS = 14;

/** @param {number} bytes */
function tickBytes(bytes) {
  if (bytes >= 1e6) return `${tickNumber(bytes / 1e6)} MB`;
  return bytes >= 1e3 ? `${tickNumber(bytes / 1e3)} kB` : `${tickNumber(bytes)} B`;
}

/**
 * @param {{domain: number[]}} scale a logarithmic one
 * @param {number} value
 */
const shareOf = ({ domain: [low, high] }, value) => Math.log(value / low) / Math.log(high / low);

/**
 * Builds often differ little, so a label takes the nearest free line above or below its mark.
 * @param {{x: number, y: number, width: number}[]} marks in pixels
 * @returns {number[]} how far below its mark each label stands
 */
function labelOffsets(marks) {
  const taken = marks.map((mark) => ({ ...mark, width: 8 }));
  return marks.map((mark) => {
    const lines = marks.flatMap((_, step) => [-step - 1, step + 1]);
    const isFree = (/** @type {number} */ dy) =>
      taken.every(
        ({ x, y, width }) =>
          Math.abs(mark.y + dy - y) > LINE_HEIGHT - 2 ||
          Math.abs(mark.x - x) > (mark.width + width) / 2,
      );
    const dy = lines.map((line) => line * LINE_HEIGHT).find(isFree) ?? -LINE_HEIGHT;
    taken.push({ ...mark, y: mark.y + dy });
    return dy;
  });
}

/**
 * @param {import('../../portable/view.js').TradeOff} tradeOff
 * @param {number} width
 */
export function tradeOffChart({ target, suite, builds }, width) {
  // Results from before 0.3.0 may give 0, which a log scale lacks.
  const points = builds.map((build) => ({ ...build, bytes: Math.max(build.bytes, 1) }));
  const x = logScale(
    points.map(({ bytes }) => bytes),
    width / 100,
    tickBytes,
  );
  const y = logScale(
    points.map(({ time }) => time),
    5,
    (tick) => `${tickNumber(tick)}x`,
  );
  const labels = shortLabels(
    points.map(({ build }) => build),
    LABEL_CHARACTERS,
  );
  const length = width - MARGINS.marginLeft - MARGINS.marginRight - 2 * INSET;
  const offsets = labelOffsets(
    points.map(({ bytes, time }, at) => ({
      x: shareOf(x, bytes) * length,
      y: -shareOf(y, time) * (HEIGHT - MARGINS.marginTop - MARGINS.marginBottom - 2 * INSET),
      width: labels[at].length * CHARACTER_WIDTH,
    })),
  );
  const marks = points.flatMap(({ column, build, bytes, time, unbeaten, ...texts }, at) => [
    Plot.dot([[bytes, time]], {
      stroke: colourOf(column),
      fill: unbeaten ? colourOf(column) : 'none',
      symbol: symbolOf(column),
      r: 4,
      title: () => `${build}: ${texts.time_text}, ${texts.size_text}`,
    }),
    Plot.text([[bytes, time]], { text: () => labels[at], dy: offsets[at] }),
  ]);
  return picture(`Time against size for the builds of ${suite} on ${target}`, {
    width,
    height: HEIGHT,
    ...MARGINS,
    x: { ...x, inset: INSET },
    y: { ...y, inset: INSET },
    marks: [grid(y.ticks, 'y'), grid(x.ticks, 'x'), leftAxis(y), levelAxis(x, length), ...marks],
  });
}
