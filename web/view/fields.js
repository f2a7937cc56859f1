// Labelled form controls.

import { html } from 'lit-html';
import { live } from 'lit-html/directives/live.js';

/** @param {Event} event */
const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * @param {{id: string, label: string, value: string, disabled?: boolean}} field
 * @param {string[][]} choices each a value and, if that differs, its text
 * @param {(value: string) => void} choose
 */
export function menu({ id, label, value, disabled = false }, choices, choose) {
  const onChange = (/** @type {Event} */ event) => choose(valueOf(event));
  return html`<span class="field">
    <label for=${id}>${label}</label>
    <select id=${id} ?disabled=${disabled} @change=${onChange}>
      ${choices.map(
        ([choice, text = choice]) =>
          html`<option value=${choice} .selected=${live(choice === value)}>${text}</option>`,
      )}
    </select>
  </span>`;
}

/**
 * @param {{id: string, label: string, value: string}} field
 * @param {(value: string) => void} type
 */
export function searchBox({ id, label, value }, type) {
  return html`<input
    id=${id}
    type="search"
    aria-label=${label}
    placeholder=${label}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    .value=${value}
    @input=${(/** @type {Event} */ event) => type(valueOf(event))}
  />`;
}

/**
 * @param {string} query words, all of which a text must hold
 * @returns {(text: string, tags?: string[]) => boolean} a word may also be the start of a tag
 */
export function matcher(query) {
  const words = query.toLowerCase().split(/\s+/);
  return (text, tags = []) =>
    words.every(
      (word) => text.toLowerCase().includes(word) || tags.some((tag) => tag.startsWith(word)),
    );
}

/**
 * For a button whose meaning changes when it is pressed: a double click presses it once.
 * @param {() => void} act
 */
export const onFirstClick = (act) => (/** @type {MouseEvent} */ event) => event.detail > 1 || act();

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
