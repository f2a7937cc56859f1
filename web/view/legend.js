import { html } from 'lit-html';
import { colourOf, symbolOf } from '../charts/plot.js';

/** @param {number} series a target's position */
export function swatch(series) {
  return html`<span class="swatch ${symbolOf(series)}" style="color: ${colourOf(series)}"></span>`;
}

/** @param {{name: string, series: number}[]} entries */
export function legend(entries) {
  return html`<ul class="legend" aria-label="Targets">
    ${entries.map(({ name, series }) => html`<li>${swatch(series)}${name}</li>`)}
  </ul>`;
}
