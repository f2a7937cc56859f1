// Lets a script find the files that a bundle keeps for it, in the same ways on every engine.

/**
 * @typedef {object} Tree
 * @property {string} url of the folder that mirrors the user's
 * @property {string} cwd from there to the working folder
 * @property {string[]} files from there too
 */

/** A page may host one script after another. @type {Tree | undefined} */
let tree;

/**
 * @param {string} folder a URL
 * @param {string} file a relative path
 */
export const urlOf = (folder, file) =>
  new URL(file.split('/').map(encodeURIComponent).join('/'), folder).href;

/**
 * Emscripten looks for a .data file in the working folder or beside the page. So a name without a
 * folder also leads to the one file of that name.
 * @param {Tree} own
 * @param {unknown} name
 */
function namesake({ url, files }, name) {
  const found =
    typeof name === 'string' && !name.includes('/')
      ? files.filter((file) => `/${file}`.endsWith(`/${name}`))
      : [];
  return found.length === 1 ? urlOf(url, found[0]) : undefined;
}

/**
 * @param {Tree} own
 * @param {string | URL} wanted
 */
function locate(own, wanted) {
  const url = namesake(own, wanted) ?? new URL(wanted, urlOf(own.url, `${own.cwd}/`)).href;
  const file = url.startsWith(own.url)
    ? decodeURIComponent(url.slice(own.url.length).replace(/[?#].*/, ''))
    : undefined;
  if (file !== undefined && !own.files.includes(file))
    throw new Error(`${file} is not among the script's files; if it exists, name it with --data`);
  return url;
}

/** @param {any} fs */
function provideUnderNode(fs) {
  const { readFile } = fs.promises;
  for (const [owner, name] of [
    [fs, 'readFile'],
    [fs, 'readFileSync'],
    [fs.promises, 'readFile'],
  ]) {
    const read = owner[name];
    owner[name] = (/** @type {unknown} */ file, /** @type {unknown[]} */ ...rest) => {
      const found = tree && namesake(tree, file);
      return read(found ? new URL(found) : file, ...rest);
    };
  }
  /** Node's own `fetch` refuses files. @param {string} url */
  return async (url) => {
    const type = url.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream';
    return new Response(await readFile(new URL(url)), { headers: { 'Content-Type': type } });
  };
}

function provideInBrowser() {
  const { prototype } = /** @type {any} */ (globalThis).XMLHttpRequest;
  const { open } = prototype;
  /** @this {unknown} @type {(method: string, url: string, ...rest: unknown[]) => void} */
  prototype.open = function (method, url, ...rest) {
    open.call(this, method, tree ? locate(tree, url) : url, ...rest);
  };
  return () => {
    throw new Error('a page that is opened as a file cannot fetch; open it with twintick serve');
  };
}

/**
 * @param {Tree} own
 * @param {object} [fs] Node's, where there is one
 */
export function provideFiles(own, fs) {
  const isFirst = !tree;
  tree = own;
  if (!isFirst) return;
  const fetchFile = fs ? provideUnderNode(fs) : provideInBrowser();
  const { fetch } = globalThis;
  globalThis.fetch = async (wanted, options) => {
    if (!tree || !(typeof wanted === 'string' || wanted instanceof URL))
      return fetch(wanted, options);
    const url = locate(tree, wanted);
    return url.startsWith('file:') ? fetchFile(url) : fetch(url, options);
  };
}
