// Checks on what a reader can see. They run in the page.

/** Each cell that is missing, and each text of a table that is cut, broken or in another's cell. */
export function faultsInTables() {
  const faults = [];
  for (const cell of document.querySelectorAll('tbody > tr:not(.expansion) > *')) {
    const box = cell.getBoundingClientRect();
    const card = cell.closest('.card').getBoundingClientRect();
    if (cell.textContent.trim() && box.width === 0) faults.push(`missing: ${cell.textContent}`);
    const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode.data.trim();
      const range = document.createRange();
      range.selectNode(walker.currentNode);
      const lines = text ? [...range.getClientRects()] : [];
      const [left, right] = [Math.max(box.left, card.left), Math.min(box.right, card.right)];
      if (lines.some((line) => line.left < left - 1 || line.right > right + 1))
        faults.push(`cut: ${text}`);
      if (/^\(?\d/.test(text) && new Set(lines.map(({ top }) => top)).size > 1)
        faults.push(`broken: ${text}`);
    }
  }
  const page = document.documentElement;
  return page.scrollWidth > page.clientWidth ? [...faults, 'the page scrolls sideways'] : faults;
}

/** The labels of these charts that lie over one another. */
export function overprinted(charts) {
  return charts.flatMap((chart) => {
    const labels = [...chart.querySelectorAll('text')].map((label) => ({
      text: label.textContent,
      box: label.getBoundingClientRect(),
    }));
    const touch = (a, b) => a.top === b.top && a.left < b.right && b.left < a.right;
    return labels.flatMap((one, at) =>
      labels
        .slice(at + 1)
        .filter(({ box }) => touch(one.box, box))
        .map(({ text }) => `${one.text} ${text}`),
    );
  });
}

/** Whether a click on its first line would reach it. */
export function isInSight(element) {
  const { left, top, width } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + 6));
}

/** The texts of those elements that reach beyond their card or bar. */
export function stickingOut(elements) {
  const right = (element) => element.getBoundingClientRect().right;
  return elements
    .filter((element) => right(element) > right(element.closest('.card, .jumps')) + 1)
    .map(({ textContent }) => textContent.trim());
}
