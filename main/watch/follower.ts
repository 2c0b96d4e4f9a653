import type { BigIntStats } from 'node:fs'
import { open, readdir, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { FileTrouble } from '@core/api'
import { CancelledError, InputError } from '@core/model/errors'
import type { LogOptions } from '@core/model/log'
import { markOf } from '@core/model/remedies'
import type { FileOptions } from '@core/model/text-source'
import { formatCount } from '@core/model/wording'
import { explainFileError } from '../files/file-errors'
import { isLogName } from '../files/folder'
import { filesOfProject } from '../store/project-file'
import { isGzipped, OpenLog, RewrittenError } from './open-log'
import { isDocument, Take, type Position, type Predecessor, type StorePiece } from './take'

export interface FollowerOptions {
  folder: string
  /** It may lie in the folder, under any name. */
  project: string | null
  options: LogOptions
  file: FileOptions
  store: StorePiece
  zones(): string[]
  onTrouble(trouble: FileTrouble): void
}

type Trouble = Omit<FileTrouble, 'file'>

/** What is known of one file. It goes with the file when that is renamed. */
interface Followed {
  identity: string
  /** Its size and time when it was last dealt with. Absent while it has to be tried again. */
  seen?: { size: bigint; mtimeNs: bigint }
  position?: Position
  badLines: number
  /** Its latest lines that were left out. */
  leftOut?: Trouble
  /** Why it is not stored to its end, and after how many more quiet polls that is worth saying. */
  stuck?: Trouble & { patience: number }
  told?: string
}

interface Found {
  path: string
  stats: BigIntStats
}

/** A collector is given this many polls to finish a line or a document before it is mentioned. */
const PATIENCE = 10
const NOT_A_FILE = {
  kind: 'skipped',
  cause: 'this is a folder or a pipe; only the files beside it are watched',
  patience: 0
} as const
/** What logrotate and its kind add to a name: .1, -20260301, .2026-03-01_14, .old. */
const ROTATION = /(?<=[a-z])(\.\d{1,3}|\.old)$|(?<=\.[a-z]+)[._-]\d{4}-?\d\d-?\d\d[\dT_:-]*$/i

const unrotated = (path: string): string => path.replace(/\.gz$/i, '').replace(ROTATION, '')

/** Some network shares give every file the number 0. */
const identityOf = ({ path, stats }: Found): string =>
  stats.ino ? `${stats.dev}:${stats.ino}` : path

/** Leaves out what has been rotated away this moment. */
async function statAll(paths: string[]): Promise<Found[]> {
  const all = await Promise.all(paths.map((path) => stat(path, { bigint: true }).catch(() => null)))
  return all.flatMap((stats, i) => (stats ? { path: paths[i], stats } : []))
}

export const causeOf = (error: unknown): string =>
  error instanceof InputError ? error.message + markOf(error.remedies) : String(error)

const named = (path: string, { kind, cause }: Trouble): FileTrouble => ({
  file: basename(path),
  kind,
  cause
})

const withoutFile = ({ reason, place: { line }, remedies }: InputError): InputError =>
  new InputError(reason, { line }, ...remedies)

/**
 * Hands over what is new in a folder's files. It keeps nothing on disk: whenever it is unsure, as
 * at its start, it reads a file from the beginning, and the store ignores what it has.
 */
export class Follower {
  private files = new Map<string, Followed>()
  /** By unrotated name. `since` is the time of the first file under a header that replaced another. */
  private readonly predecessors = new Map<string, Predecessor & { since: bigint }>()

  constructor(private readonly setting: FollowerOptions) {}

  get fileCount(): number {
    return this.files.size
  }

  troubles(): FileTrouble[] {
    return [...this.files].flatMap(([path, { stuck, leftOut }]) =>
      [stuck?.patience === 0 ? stuck : undefined, leftOut].flatMap((trouble) =>
        trouble ? named(path, trouble) : []
      )
    )
  }

  /** Fails if the folder cannot be listed or the project cannot be written. Nothing is lost by it. */
  async poll(): Promise<void> {
    const found = await this.list()
    this.recognise(found)
    for (const { path, stats } of found) {
      const file = this.files.get(path) as Followed
      if (!stats.isFile()) file.stuck = NOT_A_FILE
      else if (file.seen?.size !== stats.size || file.seen.mtimeNs !== stats.mtimeNs)
        await this.visit(path, file)
      else if (file.stuck?.patience) file.stuck.patience--
      if (file.stuck?.patience !== 0 || file.told === file.stuck.cause) continue
      file.told = file.stuck.cause
      this.setting.onTrouble(named(path, file.stuck))
    }
  }

  /** Oldest first, and a file that has several names only once. */
  private async list(): Promise<Found[]> {
    const { folder, project } = this.setting
    const names = await readdir(folder).catch((error: unknown) => {
      throw explainFileError(error, folder)
    })
    // Closing the project's file a second time would drop its lock.
    const own = project === null ? [] : filesOfProject(project)
    const taken = new Set((await statAll(own)).map(identityOf))
    const paths = names.filter(isLogName).map((name) => join(folder, name))
    const found = (await statAll(paths)).filter((one) => {
      if (taken.has(identityOf(one))) return false
      taken.add(identityOf(one))
      return true
    })
    const rotatedFirst = (a: string, b: string): number =>
      unrotated(a) === unrotated(b) ? b.localeCompare(a, 'en', { numeric: true }) : 0
    return found.sort(
      (a, b) => Number(a.stats.mtimeNs - b.stats.mtimeNs) || rotatedFirst(a.path, b.path)
    )
  }

  /** A renamed file keeps its record. One that replaces another may well begin as that one did. */
  private recognise(found: Found[]): void {
    const byIdentity = new Map([...this.files.values()].map((file) => [file.identity, file]))
    this.files = new Map(
      found.map((one) => {
        const identity = identityOf(one)
        const { position, told } = this.files.get(one.path) ?? {}
        return [one.path, byIdentity.get(identity) ?? { identity, position, told, badLines: 0 }]
      })
    )
    const names = new Set(found.map(({ path }) => unrotated(path)))
    for (const name of this.predecessors.keys())
      if (!names.has(name)) this.predecessors.delete(name)
  }

  private async visit(path: string, file: Followed): Promise<void> {
    const before = file.seen
    let log: OpenLog | undefined
    let handle
    try {
      handle = await open(path)
      const found = { path, stats: await handle.stat({ bigint: true }) }
      if (identityOf(found) !== file.identity) throw new RewrittenError()
      const { size, mtimeNs } = found.stats
      file.seen = { size, mtimeNs }
      if (size > 0) log = await OpenLog.of(handle, path, this.setting.file.encoding)
      // A file that changed without growing may have changed anywhere.
      const mark = before?.size === size ? undefined : file.position?.mark
      if (!mark || !(await log?.holds(mark))) {
        file.position = file.leftOut = undefined
        file.badLines = 0
      }
      if (log) await this.take(found, file, log)
      if (file.stuck?.kind === 'skipped') file.told = undefined
      const cause = 'its last line has no line end, and is not read until it has one'
      file.stuck = log?.unfinished ? { kind: 'unfinished', cause, patience: PATIENCE } : undefined
    } catch (error) {
      this.failed(path, file, error, log ? isDocument(log) : isGzipped(path))
    } finally {
      await handle?.close()
    }
  }

  private async take({ path, stats }: Found, file: Followed, log: OpenLog): Promise<void> {
    const { store, options, zones, onTrouble } = this.setting
    const name = unrotated(path)
    const earlier = this.predecessors.get(name)
    const predecessor = earlier && earlier.since <= stats.mtimeNs ? earlier : undefined
    let bad: { count: number; first: InputError } | undefined
    const take = new Take(log, {
      name,
      store,
      options,
      file: this.setting.file,
      zones: zones(),
      predecessor,
      onBadLine(line, { reason, remedies }) {
        bad ??= { count: 0, first: new InputError(reason, { line }, ...remedies) }
        bad.count++
      },
      onPosition: (position) => {
        file.position = position
        if (!bad) return
        file.badLines += bad.count
        const count = formatCount(file.badLines, 'line')
        file.leftOut = { kind: 'lines', cause: `${causeOf(bad.first)}; ${count} left out so far` }
        onTrouble(named(path, file.leftOut))
        bad = undefined
      }
    })
    await take.from(file.position)
    const heading = file.position?.heading
    if (!heading?.sample.length || earlier !== predecessor) return
    const textOf = ({ header }: Predecessor['heading']): string =>
      header.map(({ text }) => text).join('\n')
    const replaces = earlier && textOf(earlier.heading) !== textOf(heading)
    const since = replaces ? stats.mtimeNs : (earlier?.since ?? 0n)
    this.predecessors.set(name, { heading, endsWithinLine: log.unfinished, since })
  }

  private failed(path: string, file: Followed, error: unknown, wholeOrNothing: boolean): void {
    const { code, syscall } = error as NodeJS.ErrnoException
    const ofProject =
      error instanceof CancelledError ||
      (error instanceof InputError && error.place.file === this.setting.project)
    const moved = error instanceof RewrittenError || code === 'ENOENT'
    const ofScratch = error instanceof InputError && error.code === 'temporary-folder'
    // None of these is a fault of the file's content, so it is tried again though it does not change.
    if (ofProject || ofScratch || moved || syscall) file.seen = undefined
    if (ofProject || ofScratch) throw error
    if (moved) return
    const explained = explainFileError(error, path)
    const cause = causeOf(explained instanceof InputError ? withoutFile(explained) : explained)
    const cutShort = explained instanceof InputError && explained.code === 'cut-short'
    const patience = wholeOrNothing && cutShort ? PATIENCE : 0
    file.stuck = { kind: 'skipped', cause, patience }
  }
}
