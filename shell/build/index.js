export { buildBuiltIn, builtInBundle } from './built-in.js';
export { coreDirectory } from './products.js';
export { buildSuite } from './user-suite.js';
