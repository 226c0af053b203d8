import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target', '.venv'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      // Names from users' files must stay text.
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
    },
  },
  { files: ['crates/browser/offline.js'], languageOptions: { sourceType: 'script', globals: globals.serviceworker } },
  { files: ['*.js', 'crates/posgame/tests/**'], languageOptions: { globals: globals.node } },
];
