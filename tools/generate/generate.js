// The files that are generated from the model's field lists.

import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { declarations } from './declarations.js';
import { historySchema, resultsSchema } from './schema.js';
import { readShapes } from './shapes.js';

const NOTICE = 'Generated from the C++ field lists by `npm run generate`. Do not edit.';

/** @returns {Promise<{file: string, text: string}[]>} */
export async function generatedFiles() {
  const shapes = await readShapes();
  const marked = (/** @type {string} */ text) => `// ${NOTICE}\n\n${text}`;
  const texts = {
    'docs/results.schema.json': resultsSchema(shapes, NOTICE),
    'docs/history.schema.json': historySchema(shapes, NOTICE),
    'portable/model.d.ts': marked(declarations(shapes, shapes.toScripts, shapes.fromScripts)),
  };
  return Promise.all(
    Object.entries(texts).map(async ([name, text]) => {
      const file = path.join(packageRoot, name);
      return { file, text: await format(text, { ...(await resolveConfig(file)), filepath: file }) };
    }),
  );
}
