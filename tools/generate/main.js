// `npm run generate` writes the generated files anew.

import { writeFileSync } from 'node:fs';
import { generatedFiles } from './generate.js';

for (const { file, text } of await generatedFiles()) writeFileSync(file, text);
