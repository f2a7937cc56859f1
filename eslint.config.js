import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'dist/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['web/**'], languageOptions: { globals: globals.node } },
  // Tests and launchers hold functions that are sent to a page.
  {
    files: ['portable/**', 'web/**', 'shell/**', 'tests/**', 'tools/speed/page.js'],
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
  },
  // Emscripten pastes these into its own script, whose names they use.
  { files: ['src/**'], languageOptions: { sourceType: 'script' }, rules: { 'no-undef': 'off' } },
];
