/**
 * For the `skip` option of tests that need a program. CI has them all, so there a skip would hide
 * that nothing was tested, and this throws.
 * @param {string | false} absence which program is missing; false if none is
 */
export function skipFor(absence) {
  if (absence && process.env.CI === 'true')
    throw new Error(`${absence}; CI does not skip for that`);
  return absence;
}
