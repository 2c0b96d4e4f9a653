import type { Database } from '../store/sqlite'

const POLL_MILLISECONDS = 500

/**
 * How a program reads a project that another may be changing. Calls that overlap share one read
 * transaction, so none of them sees a part of a change. Between them it catches up.
 */
export class Snapshots {
  private readers = 0
  private version: unknown
  private readonly poll = setInterval(() => this.look(), POLL_MILLISECONDS).unref()

  constructor(
    private readonly db: Database,
    private readonly onChange: () => void
  ) {
    this.version = db.pragma('data_version', { simple: true })
  }

  async during<Value>(read: () => Value | Promise<Value>): Promise<Value> {
    this.readers++
    try {
      if (!this.db.inTransaction) {
        this.db.exec('BEGIN')
        this.look()
      }
      return await read()
    } finally {
      if (--this.readers === 0 && this.db.inTransaction) this.db.exec('COMMIT')
    }
  }

  stop(): void {
    clearInterval(this.poll)
  }

  private look(): void {
    const before = this.version
    try {
      this.version = this.db.pragma('data_version', { simple: true })
    } catch {
      // The next call meets the same failure, and has someone to tell.
    }
    if (this.version !== before) this.onChange()
  }
}
