import { html } from 'lit-html';

export const brand = html`<h1>
  <svg viewBox="0 0 32 32" aria-hidden="true">
    <rect width="32" height="32" rx="8" />
    <path d="M12 8v12M20 12v12" />
  </svg>
  twintick
</h1>`;
