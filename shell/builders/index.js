export { buildBuiltIn, builtInBundle } from './built-in/built-in.js';
export { coreDirectory } from '../products/products.js';
export { buildSuite } from './user-suite.js';
