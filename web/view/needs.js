// What a benchmark that cannot run here needs, in a few words.

import { html, nothing } from 'lit-html';

/** @import {SkipReason} from '../../portable/types.js' */

/**
 * @param {SkipReason | null | undefined} reason
 * @param {string} engine that gave it
 */
function remedy(reason, engine) {
  if (reason === 'not_isolated') return 'twintick serve';
  if (reason === 'main_thread') return 'a Worker';
  if (reason === 'not_isolated_main_thread') return 'twintick serve and a Worker';
  if (reason !== 'no_jspi' && reason !== 'no_memory64') return '';
  return ['Node.js', 'Bun'].includes(engine) ? 'another engine' : 'another browser';
}

/**
 * Nothing for a reason that the reader cannot remove.
 * @param {{skip_reason?: SkipReason | null, message?: string}} skip
 * @param {string} [engine]
 */
export function needTag({ skip_reason, message }, engine = '') {
  const what = remedy(skip_reason, engine);
  return what ? html`<span class="tag caution" title=${message}>needs ${what}</span>` : nothing;
}
