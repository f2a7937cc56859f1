import { BROWSERS, whyNo } from '../page/browsers.js';
import { BRIEFLY, out, report } from '../support/csv-report.js';
import { whyNoBun } from '../support/twintick.js';

export const ENGINES = 'node,bun,chromium,firefox';
export const skip = whyNoBun || BROWSERS.map(whyNo).find(Boolean);

/** The body starts on line 2. */
export const script = (body) => `import { benchmark } from 'twintick';\n${body}`;

/** A module that exports `add`, which gives `a + b + extra`. */
export const adder = (extra = 0) =>
  Buffer.from(
    `0061736d0100000001070160027f7f017f030201000707010361646400000a0c010a00200020016a410${extra}6a0b`,
    'hex',
  );

/** A checksum as reports show a whole number. */
export const hex = (number) => number.toString(16).padStart(16, '0');

export const run = (folder, targets, args = []) =>
  report(
    ['run', 'bench.mjs', '--targets', targets, '--quick', ...BRIEFLY, ...out(), ...args],
    folder,
  );
