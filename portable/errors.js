/** A fault that the user can mend. Its message is printed as it is, and the exit status is 2. */
export class UserError extends Error {
  name = 'UserError';
}
