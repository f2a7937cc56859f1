import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A new folder that goes when the process ends, holding `files` (path: text). */
export function scratch(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'twintick-test-')));
  made.push(folder);
  writeFiles(folder, files);
  return folder;
}

/** Scripts, which start with #!, are made executable. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: String(text).startsWith('#!') ? 0o755 : 0o644 });
  }
}

const made = [];
process.on('exit', () => {
  for (const folder of made) fs.rmSync(folder, { recursive: true, force: true });
});
