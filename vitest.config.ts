import { defineConfig } from 'vitest/config'
import { noSkips } from './test/support/no-skips.ts'
import { alias } from './vite.config.ts'

// These need a packaged app or the npm registry, so each has a script of its own.
const apart = ['desktop', 'install']

// The timeouts only catch a hang: speed is measured by `npm run bench`.
export default defineConfig({
  resolve: { alias },
  test: {
    reporters: process.env.HEDGEROW_NO_SKIPS ? ['default', noSkips] : ['default'],
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000, interval: 150 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'source',
          // Loading the source afresh for each file would take a tenth of the time.
          isolate: false,
          include: ['test/**/*.test.ts'],
          exclude: apart.map((name) => `test/e2e/${name}/**`)
        }
      },
      ...apart.map((name) => ({
        extends: true as const,
        test: { name, include: [`test/e2e/${name}/*.test.ts`] }
      }))
    ]
  }
})
