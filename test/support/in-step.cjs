// Preloaded into two commands, this holds each before its first lock until both are there.
const { readdirSync, writeFileSync } = process.getBuiltinModule('fs')
const old = Number(process.versions.napi) < 10
const { prototype } = module.require(old ? 'better-sqlite3-node20' : 'better-sqlite3')
const { exec } = prototype

prototype.exec = function (...args) {
  prototype.exec = exec
  writeFileSync(`${process.pid}.waiting`, '')
  while (readdirSync('.').filter((name) => name.endsWith('.waiting')).length < 2) continue
  return exec.apply(this, args)
}
