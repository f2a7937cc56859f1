import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';
import { listFiles } from '../../shell/cache/digest.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';

/** The anchors that GitHub gives a page's headings, and the page's own links. */
function outline(page) {
  const tokens = new MarkdownIt().parse(readFileSync(path.join(packageRoot, page), 'utf8'), {});
  const anchors = tokens
    .filter((_, index) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = tokens
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet('href') ?? token.attrGet('src'))
    .filter((link) => link && !link.startsWith('https:'))
    .map((link) => link.split('#'))
    .map(([to, anchor]) => ({ to: to ? path.join(path.dirname(page), to) : page, anchor }));
  return { anchors, links };
}

const names = ['README.md', ...listFiles(packageRoot, 'docs').filter((f) => f.endsWith('.md'))];
const pages = new Map(names.map((name) => [name, outline(name)]));

test('every link in the manual leads to a file, and to a heading in it', () => {
  const leadsSomewhere = ({ to, anchor }) =>
    anchor ? pages.get(to)?.anchors.includes(anchor) : existsSync(path.join(packageRoot, to));
  const broken = [...pages].flatMap(([name, { links }]) =>
    links.filter((link) => !leadsSomewhere(link)).map((l) => `${name}: ${l.to}#${l.anchor ?? ''}`),
  );
  assert.deepEqual(broken, []);
});

test('the README leads to every page', () => {
  const linked = new Set(['README.md', ...pages.get('README.md').links.map(({ to }) => to)]);
  assert.deepEqual(
    names.filter((name) => !linked.has(name)),
    [],
  );
});
