import { join } from 'node:path'
import { defineConfig, type Plugin } from 'vite'
import { alias, outFolder } from './vite.config.ts'

const threads = { worker: 'main/engine/worker.ts', piscina: 'node_modules/piscina/dist/worker.js' }
const commandLine = { cli: 'main/cli/main.ts', ...threads }

/** Piscina starts its threads from the `worker.js` beside it, which here would not be CommonJS. */
const piscinaEntry: Plugin = {
  name: 'piscina-entry',
  transform: {
    filter: { id: /piscina.dist.index\.js$/ },
    handler: (code) => code.replace("__dirname, 'worker.js'", "__dirname, 'piscina.cjs'")
  }
}

/** Its build for Node traces through an API that the oldest Electron that is tested lacks. */
const portableLruCache = join(
  import.meta.dirname,
  'node_modules/lru-cache/dist/esm/browser/index.js'
)

/** By `--mode`. A sandboxed preload can require no shared chunk, so it is bundled alone. */
const BUNDLES: Record<string, { folder: string; input: Record<string, string> }> = {
  production: { folder: 'node', input: commandLine },
  desktop: {
    folder: 'desktop',
    input: {
      main: 'main/desktop/main.ts',
      engine: 'main/desktop/engine-entry.ts',
      start: 'main/desktop/start.ts',
      ...threads
    }
  },
  preload: { folder: 'preload', input: { preload: 'main/desktop/preload.ts' } },
  bench: { folder: 'bench', input: { ...commandLine, main: 'test/bench/main.ts' } }
}

// Everything that runs outside the page. Only native code stays out of the bundles.
export default defineConfig(({ mode }) => ({
  plugins: [piscinaEntry],
  resolve: { alias: { ...alias, 'lru-cache': portableLruCache } },
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: join(outFolder, BUNDLES[mode].folder),
    emptyOutDir: true,
    target: 'node18',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: BUNDLES[mode].input,
      // Piscina loads `nice` only to lower its threads' priority, which we never ask for.
      external: [
        '@napi-rs/nice',
        'electron',
        'better-sqlite3',
        'better-sqlite3-node20',
        'playwright-core'
      ],
      output: {
        format: 'cjs',
        // V8 folds a `const` into the loops that use it, but looks a `var` up every time.
        topLevelVar: false,
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
        postBanner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : '')
      }
    }
  }
}))
