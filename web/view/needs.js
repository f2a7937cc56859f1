// What a benchmark that cannot run here needs, in a few words.

import { html, nothing } from 'lit-html';

/**
 * @param {string} reason from `whyNotHere`, perhaps by way of a results file
 * @param {string} [engine] that gave it
 */
function remedy(reason, engine = '') {
  if (reason.includes('twintick serve')) return 'twintick serve';
  if (reason.includes('measure in a Worker')) return 'a Worker';
  if (!reason.includes('has no JSPI')) return '';
  return /node|bun/i.test(engine) ? 'another engine' : 'another browser';
}

/**
 * Nothing for a reason that the reader cannot remove.
 * @param {string} reason
 * @param {string} [engine]
 */
export function needTag(reason, engine) {
  const what = remedy(reason, engine);
  return what ? html`<span class="tag caution" title=${reason}>needs ${what}</span>` : nothing;
}
