// Names cut to fit beside a chart.

/** @param {string[]} first @param {string[]} second */
function sharedLength(first, second) {
  const at = first.findIndex((character, index) => character !== second[index]);
  return at < 0 ? first.length : at;
}

/** @param {string[]} name @param {number} room */
function withoutMiddle(name, room) {
  if (name.length <= room) return name.join('');
  const head = Math.floor(room / 2);
  return [...name.slice(0, head), '…', ...name.slice(name.length - (room - head - 1))].join('');
}

/**
 * The start of a name, and the part around one place in it.
 * @param {string[]} name
 * @param {number} room
 * @param {number} at
 */
function around(name, room, at) {
  const head = Math.floor(room / 3);
  const length = room - head - 2;
  const from = Math.max(at - Math.floor(length / 3), head);
  const rest = from + length < name.length ? '…' : '';
  return [...name.slice(0, head), '…', ...name.slice(from, from + length), rest].join('');
}

/**
 * A long name loses its middle. Names that differ only there show where they differ.
 * @param {string[]} names
 * @param {number} room in characters
 */
export function shortLabels(names, room) {
  const spelt = names.map((name) => [...name.replace(/\s/g, ' ')]);
  const labels = spelt.map((name) => withoutMiddle(name, room));
  return spelt.map((name, at) => {
    const alike = spelt.filter((_, other) => other !== at && labels[other] === labels[at]);
    if (alike.length === 0 || name.length <= room) return labels[at];
    return around(name, room, Math.max(...alike.map((other) => sharedLength(name, other))));
  });
}
