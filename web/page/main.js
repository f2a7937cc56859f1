// The script of a bundle's index.html, and of an html report.

import { render } from 'lit-html';
import { fitTables } from '../view/fitted.js';
import { followFocus, keepingFocus } from '../view/focus.js';
import { measureJumps } from '../view/jumps.js';
import { layout } from '../view/layout.js';
import { dismissOnEscape } from '../view/notices.js';
import { asksForMainThread, startsByItself } from './address.js';
import { prepare, run } from './control.js';
import { contents, readBytes } from './embedded.js';
import { keepChoice } from './kept-choice.js';
import { keepRuns } from './kept-runs.js';
import { acceptRemoteControl } from './remote.js';
import { addFile, openFiles } from './sources.js';
import { complain, onUpdate, state, update } from './state.js';

const root = /** @type {HTMLElement} */ (document.getElementById('page'));

/** In CSS pixels: what A4 and Letter leave between the usual margins. */
const PAPER_WIDTH = 690;

/** The browser has looked for it before it was there. */
let wantedSection = location.hash.slice(1);

function draw() {
  keepingFocus(() => render(layout(), root));
  fitTables(root);
  measureJumps();
  document.body.dataset.state = state.phase;
  if (wantedSection && state.report && state.phase === 'done') {
    document.getElementById(wantedSection)?.scrollIntoView();
    wantedSection = '';
  }
}

const mainWidth = () => root.querySelector('main')?.clientWidth ?? 0;

function followWidth() {
  // Larger text can wrap the links at the same width.
  const measureWidth = () =>
    mainWidth() === state.width ? measureJumps() : update({ width: mainWidth() });
  new ResizeObserver(() => requestAnimationFrame(measureWidth)).observe(root);
  measureWidth();
}

/** Tables and charts are laid out for a width, and no script runs once the paper's applies. */
function followPrinting() {
  let scrolled = 0;
  addEventListener('beforeprint', () => {
    scrolled = scrollY;
    root.style.width = `${PAPER_WIDTH}px`;
    update({ printing: true, width: mainWidth() });
  });
  addEventListener('afterprint', () => {
    root.style.width = '';
    update({ printing: false, width: mainWidth() });
    scrollTo(0, scrolled);
  });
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
  update({ opening: 'the report' });
  try {
    const content = await readBytes('results.json');
    await addFile({ name: 'report', content, embedded: true }, contents.report);
    update({ phase: 'done', opening: '' });
  } catch (error) {
    complain(error);
    update({ phase: 'error', opening: '' });
  }
}

document.getElementById('loading')?.remove();
onUpdate(draw);
update({ mainThread: asksForMainThread, pickerOpen: !startsByItself });
followPrinting();
followWidth();
followFocus();
dismissOnEscape();
acceptDrops();
if (contents.manifest) {
  acceptRemoteControl();
  keepRuns(startsByItself);
  if (startsByItself) {
    run();
  } else {
    keepChoice();
    prepare();
  }
} else {
  showEmbeddedResults();
}
