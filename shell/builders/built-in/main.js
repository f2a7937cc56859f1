// `npm run build` makes dist/. `npm run build -- TREE TARGET...` builds only those CMake targets.

import { UserError } from '../../../portable/errors.js';
import { buildInTree } from '../../products/checkout-trees.js';
import { builtInBundle } from '../index.js';

const [tree, ...targets] = process.argv.slice(2);
const log = console.error;
try {
  console.log(
    await (tree
      ? buildInTree(tree, targets.length ? targets : ['all'], log)
      : builtInBundle({ log })),
  );
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
