// Preloaded into a command, this kills it at the last step of an upgrade.
const old = Number(process.versions.napi) < 10
const { prototype } = module.require(old ? 'better-sqlite3-node20' : 'better-sqlite3')
const { pragma } = prototype

prototype.pragma = function (source, options) {
  // With no cache to speak of, changes reach the file at once, as a large project's do.
  if (source.startsWith('page_size =')) pragma.call(this, 'cache_size = 1')
  if (source.startsWith('user_version =')) process.kill(process.pid, 'SIGKILL')
  return pragma.call(this, source, options)
}
