// What "twintick" is to a script that anything but twintick runs.

export function benchmark() {
  throw new Error('this file declares benchmarks; measure them with: twintick run FILE');
}
benchmark.startup = benchmark;
