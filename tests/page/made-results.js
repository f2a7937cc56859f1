// Results files with known figures, so that no test of the viewer has to measure.

export const TARGETS = ['native', 'node', 'chromium', 'firefox'];

/** Its median is `ns`. */
const round = (ns, index) => ({
  index,
  clock_step_ns: 10,
  samples: {
    iterations: Array(5).fill(1e6),
    elapsed_ns: [0.8, 0.99, 1, 1.01, 1.7].map((factor) => ns * factor * 1e6),
  },
});

/** `timeOf(row, column, round)` is in nanoseconds. */
function results(targets, names, timeOf, rounds = 6) {
  return {
    format_version: 1,
    targets: targets.map((target) => ({ pairing: 'lock-step', ...target })),
    benchmarks: names.map((name) => ({ name })),
    measurements: names.flatMap((benchmark, row) =>
      targets.map(({ name, modules }, column) => ({
        benchmark,
        target: name,
        status: 'ok',
        module: modules && 0,
        rounds: Array.from({ length: rounds }, (_, index) =>
          round(timeOf(row, column, index), index),
        ),
      })),
    ),
  };
}

/** Forty rows on four targets. The last row is the slowest, and has the worst ratio. */
export const fourTargets = () =>
  results(
    TARGETS.map((name) => ({ name })),
    Array.from({ length: 40 }, (_, row) => `bits/for_each_set_bit/2048/${row + 1}`),
    (row, column) => 370 * 1.2 ** row * (1 + (column * (row + 1)) / 3),
  );

/** Three builds on each of four targets. `worst` is the slowest and the largest. */
export function threeBuilds() {
  const builds = [
    ['lean', 4e3, 1000],
    ['fast', 12e3, 500],
    ['worst', 90e3, 3000],
  ];
  const columns = TARGETS.flatMap((runs_on) =>
    builds.map(([build, value]) => ({
      name: `${runs_on}/${build}`,
      build,
      runs_on,
      modules: [
        {
          suite: 'hash',
          variant: runs_on === 'native' ? 'native' : 'plain',
          bytes: 1e5 + value,
          startup_ns: [1e7],
          figures: [
            { name: 'code_bytes', value },
            { name: 'compressed_bytes', value: value / 3 },
          ],
        },
      ],
    })),
  );
  return results(
    columns,
    ['hash/64', 'hash/4096'],
    (row, column) => builds[column % 3][2] * 50 ** row,
  );
}

/** One round of four samples. The second is `ns`, the `third` a factor above it, and one warm-up
 * call 1000 times as slow. */
export function oneRound(target, ns, third) {
  const made = results([{ name: target }], ['call'], () => ns, 1);
  const calls = (factors) => ({
    iterations: factors.map(() => 1e6),
    elapsed_ns: factors.map((factor) => ns * factor * 1e6),
  });
  const samples = calls([0.9, 1, third, 1.3]);
  Object.assign(made.measurements[0].rounds[0], { warmup: calls([1000, 1.2]), samples });
  return made;
}

/** `slower` took 150 ns for 100 in screening, and then 240 for 200 in the rounds that confirm it. */
export function comparison() {
  const timeOf = (row, side, index) => {
    if (row > 0) return 100;
    return (index < 20 ? [100, 150] : [200, 240])[side];
  };
  const sides = { target: 'native', old_side: 'native (old)', new_side: 'native (new)' };
  const targets = [{ name: sides.old_side }, { name: sides.new_side }];
  return {
    ...results(targets, ['slower', 'same'], timeOf, 36),
    comparison: { margin: 0.05, screening_rounds: 20, sides: [sides] },
  };
}
