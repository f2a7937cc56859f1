// The script of a bundle's index.html, and of an html report.

import { render } from 'lit-html';
import { layout } from '../view/layout.js';
import { asksForMainThread, startsByItself } from './address.js';
import { prepare, run } from './control.js';
import { contents, readBytes } from './embedded.js';
import { acceptRemoteControl } from './remote.js';
import { addResults, openFiles } from './results.js';
import { complain, onUpdate, state, update } from './state.js';

const root = /** @type {HTMLElement} */ (document.getElementById('page'));

function draw() {
  const focused = document.activeElement;
  render(layout(), root);
  document.body.dataset.state = state.phase;
  // Run and Cancel disable themselves, which would leave the keyboard nowhere.
  if (focused?.matches('#run:disabled, #cancel:disabled')) {
    document
      .getElementById(focused.id === 'run' ? 'cancel' : 'run')
      ?.focus({ preventScroll: true });
  }
}

function followWidth() {
  const measureWidth = () => {
    const width = root.querySelector('main')?.clientWidth ?? 0;
    if (width !== state.width) update({ width });
  };
  new ResizeObserver(() => requestAnimationFrame(measureWidth)).observe(root);
  measureWidth();
}

function acceptDrops() {
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (!state.dragging) update({ dragging: true });
  });
  addEventListener('dragleave', (event) => event.relatedTarget || update({ dragging: false }));
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    update({ dragging: false });
    if (files.length === 0) return;
    event.preventDefault();
    openFiles(files);
  });
}

async function showEmbeddedResults() {
  try {
    const content = await readBytes('results.json');
    await addResults({ name: 'report', content, embedded: true }, contents.report);
    update({ phase: 'done' });
  } catch (error) {
    complain(error);
    update({ phase: 'error' });
  }
}

onUpdate(draw);
update({ mainThread: asksForMainThread, pickerOpen: !startsByItself });
followWidth();
acceptDrops();
if (contents.manifest) {
  acceptRemoteControl();
  if (startsByItself) run();
  else prepare();
} else {
  showEmbeddedResults();
}
