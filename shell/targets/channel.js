// How the driver reaches a measuring process.

/** The socket that the driver passes after the standard streams. */
export const CHANNEL = 3;
/** Holds the ModuleChoice, as JSON. */
export const JOB_VARIABLE = 'TWINTICK_MODULE';
