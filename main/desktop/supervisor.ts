import type { EngineState } from '@core/desktop-bridge'
import { MessageChannelMain, type MessagePortMain } from 'electron'
import { EngineProcess } from './engine-process'
import { log } from './log'

/** After this many crashes within the period, only the user starts the engine again. */
const CRASH_LIMIT = { count: 3, milliseconds: 60_000 }

export interface SupervisorOptions {
  onPort(port: MessagePortMain): void
  /** The project was closed with the process. Opening one starts the next process. */
  onDown(state: EngineState): void
}

/** Starts the engine when it is needed, and introduces it to the page once it has a project. */
export class Supervisor {
  private process: EngineProcess | null = null
  private hasProject = false
  private pageWaits = false
  private stopping = false
  private crashTimes: number[] = []

  constructor(private readonly options: SupervisorOptions) {}

  async open(file: string | null, create: boolean): Promise<void> {
    await this.running().ask({ kind: 'open', file, create })
    this.hasProject = true
    if (this.pageWaits) this.connectPage()
  }

  saveCopy(file: string): Promise<void> {
    return this.running().ask({ kind: 'save-copy', file })
  }

  /** Settles when the watch ends. */
  watch(networkId: number, folder: string): Promise<void> {
    return this.running().ask({ kind: 'watch', networkId, folder })
  }

  connectPage(): void {
    this.pageWaits = !this.hasProject
    if (this.pageWaits) return
    const { port1, port2 } = new MessageChannelMain()
    this.running().tell({ kind: 'connect' }, [port1])
    this.options.onPort(port2)
  }

  async stop(): Promise<void> {
    this.stopping = true
    await this.process?.stop()
  }

  private running(): EngineProcess {
    if (this.process) return this.process
    this.process = new EngineProcess()
    void this.process.exited.then((status) => this.stopping || this.crashed(status))
    return this.process
  }

  private crashed(status: number): void {
    log.error(`The engine ended with status ${status}`)
    this.process = null
    this.hasProject = false
    this.pageWaits = true
    const now = Date.now()
    this.crashTimes = [...this.crashTimes, now].filter((at) => at > now - CRASH_LIMIT.milliseconds)
    this.options.onDown(this.crashTimes.length < CRASH_LIMIT.count ? 'restarting' : 'failed')
  }
}
