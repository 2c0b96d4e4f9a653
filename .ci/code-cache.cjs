// The checks start the command line some thousand times, and compiling it is a third of a short
// run. This does for its bundles what NODE_COMPILE_CACHE does from Node 22 on.
const { existsSync, readFileSync, renameSync, statSync, writeFileSync } =
  process.getBuiltinModule('fs')
const Module = process.getBuiltinModule('module')
const { dirname, join } = process.getBuiltinModule('path')
const { Script } = process.getBuiltinModule('vm')
const { isMainThread } = process.getBuiltinModule('worker_threads')

const BUNDLE = /\/node\/(cli|tasks-.*)\.cjs$/
/** A process keeps the functions that it has compiled, so a few of them renew the cache. */
const renews = process.pid % 13 === 0

function save(script, cache) {
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData())
    renameSync(`${cache}.${process.pid}`, cache)
  } catch {
    // Some tests fill the disk on purpose.
  }
}

const compile = Module.prototype._compile
Module.prototype._compile = function (source, filename) {
  if (!BUNDLE.test(filename)) return compile.call(this, source, filename)
  const { ino, ctimeMs } = statSync(filename)
  const cache = join(process.env.HEDGEROW_CODE_CACHE, `${ino}-${ctimeMs}`)
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined
  const script = new Script(Module.wrap(source.replace(/^#!/, '//')), { filename, cachedData })
  if (isMainThread && (!cachedData || renews)) process.on('exit', () => save(script, cache))
  const parameters = [
    this.exports,
    Module.createRequire(filename),
    this,
    filename,
    dirname(filename)
  ]
  return script.runInThisContext().apply(this.exports, parameters)
}
