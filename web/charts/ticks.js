// Round numbers for a log axis.

/** Fewer do not show that a scale is logarithmic. */
const FEWEST = 3;

/**
 * The densest series that has room, or else the sparsest that is long enough.
 * @param {number[][]} candidates from dense to sparse
 * @param {number} room
 */
function best(candidates, room) {
  const enough = candidates.filter(({ length }) => length >= FEWEST);
  return enough.find(({ length }) => length <= room) ?? enough.at(-1);
}

/** @param {number} low @param {number} high @param {number} room */
export function evenTicks(low, high, room) {
  const power = 10 ** Math.floor(Math.log10((high - low) / (room + 1)));
  const candidates = [1, 2, 5, 10].map((factor) => {
    const step = factor * power;
    const first = Math.ceil(low / step);
    const length = Math.floor(high / step) - first + 1;
    return Array.from({ length }, (_, at) => (first + at) * step);
  });
  const ticks = best(candidates, room) ?? [];
  const halved = ticks.filter((_, at) => at % 2 === 0);
  return best([ticks, halved], room) ?? ticks;
}

/** @param {number} low @param {number} high @param {number} room */
function decadeTicks(low, high, room) {
  const first = Math.floor(Math.log10(low));
  const length = Math.ceil(Math.log10(high)) - first + 1;
  const powers = Array.from({ length }, (_, at) => first + at);
  /** @param {number[]} factors @param {number} stride */
  const series = (factors, stride) =>
    powers
      .filter((power) => power % stride === 0)
      .flatMap((power) => factors.map((factor) => factor * 10 ** power))
      .filter((tick) => tick >= low && tick <= high);
  const sparse = powers.map((_, at) => series([1], at + 1));
  return best([series([1, 2, 5], 1), series([1, 3], 1), ...sparse], room);
}

/** Of the digits of an axis, in pixels, at their widest; and the least gap between two labels. */
const CHARACTER_WIDTH = 7.7;
const GAP = 8;

/**
 * The ticks of a horizontal axis whose labels do not touch.
 * @param {number[]} ticks rising
 * @param {(tick: number) => number} pixelOf
 * @param {(tick: number) => string} textOf
 */
export function legibleTicks(ticks, pixelOf, textOf) {
  let freeFrom = -Infinity;
  return ticks.filter((tick) => {
    const half = (textOf(tick).length * CHARACTER_WIDTH) / 2;
    if (pixelOf(tick) - half < freeFrom) return false;
    freeFrom = pixelOf(tick) + half + GAP;
    return true;
  });
}

/**
 * At least three ticks. A range too narrow for 1, 2, 5, 10 gets evenly spaced numbers.
 * @param {number} low
 * @param {number} high
 * @param {number} room for so many
 */
export function logTicks(low, high, room) {
  const most = Math.max(Math.floor(room), FEWEST);
  // Even numbers crowd together at the high end of a log scale.
  const mostEven = high / low < 3 ? most : Math.min(most, 5);
  return decadeTicks(low, high, most) ?? evenTicks(low, high, mostEven);
}
