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
  /** Of the project that was opened last, by this process or an earlier one. */
  private file?: string | null
  private pageWaits = false
  private waitsForUser = false
  private stopping = false
  private crashTimes: number[] = []

  constructor(private readonly options: SupervisorOptions) {}

  async open(file: string | null, create: boolean): Promise<void> {
    await this.running().ask({ kind: 'open', file, create })
    this.hasProject = true
    // A temporary project ends with its process.
    const projectChanged = this.file === null || (this.file !== undefined && this.file !== file)
    this.file = file
    if (this.pageWaits) this.connectPage(projectChanged)
  }

  saveCopy(file: string): Promise<void> {
    return this.running().ask({ kind: 'save-copy', file })
  }

  /** Settles when the watch ends. */
  watch(networkId: number, folder: string): Promise<void> {
    return this.running().ask({ kind: 'watch', networkId, folder })
  }

  connectPage(projectChanged = false): void {
    this.pageWaits = !this.hasProject
    // A page that has only now loaded has missed the news.
    if (this.waitsForUser) this.options.onDown('failed')
    if (this.pageWaits) return
    const { port1, port2 } = new MessageChannelMain()
    this.running().tell({ kind: 'connect', projectChanged }, [port1])
    this.options.onPort(port2)
  }

  async stop(): Promise<void> {
    this.stopping = true
    await this.process?.stop()
  }

  private running(): EngineProcess {
    if (this.process) return this.process
    this.waitsForUser = false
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
    this.waitsForUser = this.crashTimes.length >= CRASH_LIMIT.count
    this.options.onDown(this.waitsForUser ? 'failed' : 'restarting')
  }
}
