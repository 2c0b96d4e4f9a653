import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

// Imports point one way: a layer of core may use only the layers before it.
const layers = [
  'model',
  'graph',
  'routing',
  'choices',
  'learners',
  'replay',
  'traffic',
  'metrics',
  'formats'
]
const forbid = (files, group) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group }] }] }
})
const hosts = ['@main/*', '@renderer/*', 'node:*', 'electron', 'vue']

// Only the command line knows its flags; see core/model/remedies.ts.
const FLAG = '/(^|[\\s("])--[a-z]/'
const namesFlag = {
  selector: `Literal[value=${FLAG}][regex=undefined], TemplateElement[value.raw=${FLAG}]`,
  message: 'Name no flag here: give the error a remedy, or end the warning with settledBy().'
}

export default defineConfig(
  globalIgnores(['out*/', 'dist/']),
  js.configs.recommended,
  ts.configs.strict,
  vue.configs['flat/recommended'],
  prettier,
  {
    files: ['**/*.vue'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } }
  },
  { files: ['*.js', '**/*.{mjs,cjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['{core,main,renderer}/**/*.{ts,vue}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }]
    }
  },
  {
    files: ['core/**', 'main/{engine,files,store}/**'],
    rules: { 'no-restricted-syntax': ['error', namesFlag] }
  },
  forbid(['core/**'], hosts),
  layers.map((layer, i) =>
    forbid(
      [`core/${layer}/**`],
      [
        ...hosts,
        ...layers.slice(i + 1).flatMap((later) => [`@core/${later}/*`, `../**/${later}/*`])
      ]
    )
  ),
  forbid(['main/**'], ['@renderer/*']),
  forbid(['renderer/**'], ['@main/*', 'node:*', 'electron'])
)
