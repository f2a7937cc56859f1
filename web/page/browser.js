// What a page can learn of the browser that it is in.

/** The first that matches wins, since each browser also claims to be the later ones. */
const ENGINES = /** @type {const} */ ([
  ['Firefox', /Firefox\/([\d.]+)/],
  ['Chromium', /Chrome\/(\d+)/],
  ['Safari', /Version\/([\d.]+).*Safari\//],
  ['WebKit', /AppleWebKit\/([\d.]+)/],
]);

const SYSTEMS = /** @type {const} */ ([
  ['Android', /Android/],
  ['iOS', /iPhone|iPad/],
  ['macOS', /Macintosh/],
  ['Windows', /Windows/],
  ['ChromeOS', /CrOS/],
  ['Linux', /Linux/],
]);

const { userAgent, hardwareConcurrency } = navigator;
const engine = ENGINES.find(([, pattern]) => pattern.test(userAgent));

export const browser = {
  engine: engine?.[0] ?? 'Browser',
  engine_version: engine?.[1].exec(userAgent)?.[1] ?? '',
  os: SYSTEMS.find(([, pattern]) => pattern.test(userAgent))?.[0] ?? '',
  cores: hardwareConcurrency || 1,
};

export function requireWebAssembly() {
  if (typeof WebAssembly !== 'undefined') return;
  throw new Error(
    'This page needs WebAssembly, which is missing or switched off in this browser. Exempt the page ' +
      'from Lockdown Mode or a strict security setting, or use a current Chromium, Firefox or Safari.',
  );
}

let wasHidden = document.hidden;
// Either way the tab was hidden on one side of the change.
document.addEventListener('visibilitychange', () => (wasHidden = true));

/** Whether the tab has been hidden at any time since the last call. */
export function takeHidden() {
  const answer = wasHidden || document.hidden;
  wasHidden = document.hidden;
  return answer;
}
