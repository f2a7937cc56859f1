import js from '@eslint/js';
import globals from 'globals';
import { arrows } from './tools/lint/arrows.js';

/** Each part of shell/ may import those before it, and no other. */
const SHELL_ORDER = [
  ...['disk.js', 'full-disk.js', 'guard.js', 'files.js', 'server.js', 'terminal', 'load-core.js'],
  ...['cache', 'toolchain', 'git', 'trees', 'products', 'page', 'bundle'],
  ...['inputs', 'driver', 'targets', 'profile', 'size', 'remote', 'child.js'],
  ...['builders', 'settings', 'commands', 'doctor.js', 'bench.js', 'twintick.js'],
];

export default [
  { ignores: ['build*/', 'dist/'] },
  js.configs.recommended,
  {
    plugins: { twintick: { rules: { arrows } } },
    rules: {
      eqeqeq: 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['portable/**', 'web/**'], languageOptions: { globals: globals.node } },
  {
    files: ['portable/**'],
    languageOptions: { globals: globals['shared-node-browser'] },
    rules: { 'twintick/arrows': ['error', { folders: ['portable'], packages: ['crc-32'] }] },
  },
  {
    files: ['shell/**'],
    rules: {
      'twintick/arrows': [
        'error',
        { folders: ['portable', 'shell'], packages: true, node: true, order: SHELL_ORDER },
      ],
    },
  },
  {
    files: ['web/**'],
    rules: { 'twintick/arrows': ['error', { folders: ['portable', 'web'], packages: true }] },
  },
  // Tests hold functions that are sent to a page.
  {
    files: ['web/**', 'tests/**', 'tools/speed/{page,settled}.js'],
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
  },
  // Emscripten pastes these into its own script, whose names they use.
  { files: ['src/**'], languageOptions: { sourceType: 'script' }, rules: { 'no-undef': 'off' } },
];
