import path from 'node:path';

/**
 * The name of an executable, without the suffix that a build may give it for one target.
 * @param {string} file
 */
export const stemOf = (file) => path.basename(file).replace(/\.(m?js|html|exe)$/, '');
