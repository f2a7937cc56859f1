/**
 * Like Promise.all, but lets every job end first and reports the earliest in the list that failed.
 * So no compiler outlives an error, and the same mistake gives the same message every time.
 * @template T
 * @param {Promise<T>[]} jobs
 */
export async function settle(jobs) {
  return (await Promise.allSettled(jobs)).map((result) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });
}
