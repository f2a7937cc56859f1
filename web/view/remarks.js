// What a reader needs beside the figures: warnings, method, and the targets' environments.

import { html, nothing } from 'lit-html';
import { counted } from './fields.js';
import { swatch } from './legend.js';

/** @import {Target, View} from '../../portable/view.js' */

/** @param {View} view */
export function hasRemarks({ warnings, method, notes }) {
  return warnings.length + method.length + notes.length > 0;
}

/** What to know before reading the table. @param {View} view */
export function headlines({ concerns, provenance }) {
  return [
    concerns.map((text) => html`<p class="remark">${text}</p>`),
    provenance.map((text) => html`<p class="quiet">${text}</p>`),
  ];
}

/** @param {View} view */
export function remarks(view) {
  if (!hasRemarks(view)) return nothing;
  const { warnings, method, notes } = view;
  return html`<section class="card" id="remarks" aria-labelledby="remarks-title">
    <h2 id="remarks-title">Reading these figures</h2>
    ${warnings.map(
      ({ id, message, remedy, where }) =>
        html`<p class="remark">
          <strong>${id}</strong> ${message} ${remedy} <span class="quiet">${where}</span>
        </p>`,
    )}
    ${[...notes, ...method].map((text) => html`<p>${text}</p>`)}
  </section>`;
}

/** @param {Target} target */
function describe({ environment, clock_step_text, clock_read_text, link_flags }) {
  const { engine, engine_version, engine_flags, compiler, standard_library, flags } = environment;
  const { clock, os, cpu, cores } = environment;
  const listed = (/** @type {unknown[]} */ ...parts) => parts.filter(Boolean).join(', ');
  return [
    ['engine', [engine, engine_version, engine_flags].filter(Boolean).join(' ')],
    ['compiler', listed(compiler, standard_library)],
    ['flags', flags],
    ['link flags', link_flags],
    [
      'clock',
      listed(
        clock,
        clock_step_text && `step ${clock_step_text}`,
        clock_read_text && `read ${clock_read_text}`,
      ),
    ],
    ['machine', listed(os, cpu, cores && counted(cores, 'core'))],
  ].filter(([, text]) => text);
}

/** @param {View} view */
export function targets(view) {
  return html`<section class="card" id="targets" aria-labelledby="targets-title">
    <h2 id="targets-title">Targets</h2>
    <div class="environments">
      ${view.targets.map(
        (target, at) =>
          html`<div>
            <h3>${swatch(at)}${target.name}</h3>
            <dl>
              ${describe(target).map(
                ([name, text]) =>
                  html`<dt>${name}</dt>
                    <dd>${text}</dd>`,
              )}
            </dl>
          </div>`,
      )}
    </div>
  </section>`;
}
