// What the tab keeps across a reload.

/** A folder and its index are one page. @param {string} name */
const keyOf = (name) => `twintick ${name} ${location.pathname.replace(/\/index\.html$/, '/')}`;

/** Null if there is nothing. @param {string} name */
export function load(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} false if the browser has no room or refuses storage; the earlier value stays
 */
export function store(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
