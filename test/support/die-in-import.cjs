// Preloaded into a command, this kills it when an import has written its readings but not committed.
const old = Number(process.versions.napi) < 10
const { prototype } = module.require(old ? 'better-sqlite3-node20' : 'better-sqlite3')
const { prepare } = prototype

prototype.prepare = function (source) {
  // With no cache to speak of, readings reach the disk at once, as those of a large log do.
  if (source.startsWith('INSERT INTO logs')) this.pragma('cache_size = 1')
  if (source.startsWith('UPDATE logs SET digest')) process.kill(process.pid, 'SIGKILL')
  return prepare.call(this, source)
}
