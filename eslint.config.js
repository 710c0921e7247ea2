import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['out', 'dist', 'test-results', 'playwright-report', '**/fixtures']),
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  {
    languageOptions: {
      parserOptions: { project: ['tsconfig.node.json', 'tsconfig.renderer.json', 'tsconfig.bench.json'] },
    },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/require-await': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/no-misused-promises': ['error', { checksVoidReturn: { attributes: false } }],
      // That package installs an exporter which sends traces to OpenAI.
      'no-restricted-imports': ['error', '@openai/agents'],
    },
  },
  {
    files: ['renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  { files: ['**/*.test.{ts,tsx}', 'e2e/**', '**/*.{js,cjs}'], extends: [ts.configs.disableTypeChecked] },
  // The compiler checks these, and knows Node's globals.
  { files: ['scripts/*.js'], rules: { 'no-undef': 'off' } },
);
