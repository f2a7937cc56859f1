/**
 * @template {{start: number, bytes: number}} Range
 * @param {Range[]} ranges of those that start together, the last counts
 * @returns {(address: number) => Range | undefined} finds the one that holds an address
 */
export function rangeFinder(ranges) {
  const sorted = [...ranges].sort((a, b) => a.start - b.start);
  return (address) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sorted[middle].start <= address) low = middle + 1;
      else high = middle;
    }
    const range = sorted[low - 1];
    return range && address < range.start + range.bytes ? range : undefined;
  };
}
