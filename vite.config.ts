import { join, resolve } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vite'

const root = import.meta.dirname

/** HEDGEROW_OUT lets two builds of one checkout stand side by side. */
export const outFolder = resolve(root, process.env.HEDGEROW_OUT ?? 'out')

export const alias = Object.fromEntries(
  ['core', 'main', 'renderer'].map((folder) => [`@${folder}`, join(root, folder)])
)

// The page. Its target is the oldest Chromium that the desktop test runs on.
export default defineConfig({
  root: 'renderer',
  base: './',
  plugins: [vue()],
  resolve: { alias },
  logLevel: 'warn',
  build: {
    outDir: join(outFolder, 'renderer'),
    emptyOutDir: true,
    target: 'chrome114',
    license: { fileName: 'licenses.md' },
    chunkSizeWarningLimit: 1600
  }
})
