// The focus stays on the page, and in view: clear of what sticks to the window's edges.

/** For the focus ring. */
const CLEARANCE = 4;

/** Below the links to the sections, and below its table's headings. @param {Element} element */
function freeFrom(element) {
  const covers = [
    element.closest('.jumps ~ *') && document.querySelector('.jumps'),
    element.closest('tbody')?.closest('table')?.querySelector('thead th'),
  ];
  return Math.max(0, ...covers.map((cover) => cover?.getBoundingClientRect().bottom ?? 0));
}

/** Above any message. @param {Element} element */
function freeUntil(element) {
  const notices = element.closest('.notices') ? null : document.querySelector('.notices');
  return Math.min(innerHeight, notices?.getBoundingClientRect().top ?? Infinity);
}

/** Scrolls as little as it takes, and shows the top of what is too high.
 * @param {Element | null | undefined} element */
export function reveal(element) {
  if (!element) return;
  element.scrollIntoView({ block: 'nearest' });
  scrollBy(0, Math.max(element.getBoundingClientRect().bottom + CLEARANCE - freeUntil(element), 0));
  scrollBy(0, Math.min(element.getBoundingClientRect().top - CLEARANCE - freeFrom(element), 0));
}

/** The browser takes what is covered to be in view. */
export function followFocus() {
  const revealFocus = () => reveal(document.querySelector('main :focus:not(.jumps *, thead *)'));
  addEventListener('keydown', ({ key }) => key === 'Tab' && requestAnimationFrame(revealFocus));
}

/**
 * A button may disable or remove itself. The focus then stays near, on a surrounding element that
 * takes it, where Space presses nothing.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const near = /** @type {HTMLElement | null} */ (focused?.closest('[tabindex="-1"]'));
  draw();
  if (!focused?.isConnected || focused.matches(':disabled')) near?.focus({ preventScroll: true });
}

/** For a button that gives way to what it shows.
 * @param {string} selector @param {number} first of the new ones among its matches */
export function focusOn(selector, first) {
  /** @type {HTMLElement | undefined} */ (document.querySelectorAll(selector)[first])?.focus();
}
