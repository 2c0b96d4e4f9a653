import { execFile, spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { promisify } from 'node:util'
import type { TestContext } from 'vitest'

const run = promisify(execFile)

/** The timeout only catches a hang. Each look starts a program for every router, so looks are few. */
export const PATIENCE = { timeout: 200_000, interval: 1500 }

/** Why a lab that needs these programs cannot be built here; undefined if it can. */
export function lacking(...programs: string[]): string | undefined {
  if (process.platform !== 'linux') return 'it needs Linux'
  if (process.getuid() !== 0) return 'it needs root'
  if (spawnSync('unshare', ['--net', 'ip', 'link']).status !== 0)
    return 'it needs iproute2 and network namespaces'
  const missing = programs.find((program) => !existsSync(program))
  return missing && `it needs ${missing}`
}

/** Skips a test for this reason, if there is one, and says so. */
export function skipFor({ skip, task }: TestContext, reason: string | undefined) {
  if (!reason) return
  process.stderr.write(`Skipped the lab test "${task.name}", because ${reason}.\n`)
  skip(reason)
}

/** Hosts in network namespaces of their own. Every interface is made inside one of them. */
export class Namespaces {
  private readonly prefix = `hedgerow-${randomBytes(4).toString('hex')}`
  private readonly hosts: string[] = []
  private readonly daemons: ChildProcess[] = []

  private nameOf(host: string) {
    return `${this.prefix}-${host}`
  }

  async add(host: string) {
    await run('ip', ['netns', 'add', this.nameOf(host)])
    this.hosts.push(host)
  }

  /** Runs a shell script on a host, and stops at its first failure. */
  async shell(host: string, script: string) {
    return (await run('ip', ['netns', 'exec', this.nameOf(host), 'sh', '-ec', script])).stdout
  }

  async cable(host: string, port: string, peer: string, peerPort: string) {
    await this.shell(
      host,
      `ip link add ${port} up type veth peer name ${peerPort} netns ${this.nameOf(peer)}`
    )
    await this.shell(peer, `ip link set ${peerPort} up`)
  }

  start(host: string, command: string[]) {
    const words = ['netns', 'exec', this.nameOf(host), ...command]
    this.daemons.push(spawn('ip', words, { stdio: 'ignore' }))
  }

  async remove() {
    const running = this.daemons.filter((one) => one.exitCode === null && one.signalCode === null)
    await Promise.all(running.map((one) => one.kill('SIGKILL') && once(one, 'exit')))
    for (const host of this.hosts) await run('ip', ['netns', 'delete', this.nameOf(host)])
  }
}
