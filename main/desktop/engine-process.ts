import { join } from 'node:path'
import { fromFailure } from '@core/rpc/messages'
import { utilityProcess, type MessagePortMain } from 'electron'
import { log } from './log'
import type { NumberedOrder, Order, Outcome } from './orders'

const CLOSING_MILLISECONDS = 5000

export class EngineGoneError extends Error {}

/** One life of the engine's utility process. */
export class EngineProcess {
  readonly exited: Promise<number>
  private readonly child = utilityProcess.fork(join(__dirname, 'engine.cjs'), [], {
    serviceName: 'Hedgerow engine',
    stdio: ['ignore', 'ignore', 'pipe']
  })
  private readonly waiting = new Map<number, (outcome: Outcome) => void>()
  private lastId = 0

  constructor() {
    this.exited = new Promise((resolve) => this.child.once('exit', resolve))
    this.child.stderr?.on('data', (text) => log.error('Engine:', String(text).trimEnd()))
    this.child.on('message', (outcome: Outcome) => this.waiting.get(outcome.id)?.(outcome))
  }

  /** Fails, rather than hangs, if the process ends first. */
  async ask(order: Order): Promise<void> {
    const id = this.tell(order)
    const outcome = await Promise.race([
      new Promise<Outcome>((resolve) => this.waiting.set(id, resolve)),
      this.exited
    ])
    this.waiting.delete(id)
    if (typeof outcome === 'number') throw new EngineGoneError('The engine stopped unexpectedly')
    if (outcome.failure) throw fromFailure(outcome.failure)
  }

  tell(order: Order, ports: MessagePortMain[] = []): number {
    const message: NumberedOrder = { id: ++this.lastId, order }
    this.child.postMessage(message, ports)
    return message.id
  }

  /** Gives it time to close the project. A kill loses nothing that was stored. */
  async stop(): Promise<void> {
    this.tell({ kind: 'close' })
    const patience = new Promise((resolve) => setTimeout(resolve, CLOSING_MILLISECONDS))
    await Promise.race([this.exited, patience.then(() => this.child.kill())])
  }
}
