import { basename, join, sep } from 'node:path'
import { defined } from '@core/model/checked'
import type { FileKind } from '@core/api'
import { NOT_LOGS } from '@core/formats/foreign-files'
import type { FileOptions, TextSource } from '@core/model/text-source'
import { formatList } from '@core/model/wording'
import type { Command } from 'commander'
import { isFolder, listFolder, type FolderEntry } from '../../files/folder'
import { bytesOfFile, textOf } from '../../files/text-source'
import { tell } from './output'
import type { Session, SessionOptions } from './session'
import { collect } from './values'

/** The flags that name a file to read. */
const ROLES = ['topology', 'nodes', 'costs', 'demands', 'mapping', 'scenario', 'pairs'] as const
type Role = (typeof ROLES)[number]

export interface FileFlags extends Partial<Record<Role, string | string[]>> {
  encoding?: string[]
  sheet?: string[]
}

export function addFileOptions(command: Command): Command {
  const forOne = 'write FILE=NAME to set it for one file, where FILE is its path or its flag'
  return command
    .option(
      '--encoding <name>',
      `the encoding of text that is not UTF-8, such as windows-1252; ${forOne}`,
      collect
    )
    .option(
      '--sheet <name>',
      'the sheet to read from a workbook; FILE=NAME works here too, such as costs=March',
      collect
    )
}

/** The key may be a folder, and the value be meant for a file in it. */
const isSaidOf = (value: string, key: string): boolean =>
  value.startsWith(`${key}=`) || (value.startsWith(join(key, sep)) && value.includes('='))

/** What is said of the file's path wins over what is said of its folder, its flag, and all files. */
function fileOptionsOf(flags: FileFlags, role: Role, ...paths: string[]): FileOptions {
  const keys = ROLES.flatMap((one) => [one, flags[one] ?? []].flat())
  const pick = (values: string[] = []): string | undefined => {
    const saidOf = (key: string): string[] =>
      values
        .filter((value) => value.startsWith(`${key}=`))
        .map((value) => value.slice(key.length + 1))
    const general = values.filter((value) => !keys.some((key) => isSaidOf(value, key)))
    return [...general, ...saidOf(role), ...paths.flatMap(saidOf)].at(-1)
  }
  return defined({ encoding: pick(flags.encoding), sheet: pick(flags.sheet) })
}

/** A file that the command reads itself. */
export function textOfFile(
  flags: FileFlags,
  role: 'topology' | 'scenario' | 'pairs',
  path: string
): TextSource {
  // A list of pairs has the columns of a list of links.
  const kind = role === 'pairs' ? 'topology' : role
  return textOf(bytesOfFile(path), undefined, fileOptionsOf(flags, role, path), kind)
}

async function offer(session: Session, path: string, options: FileOptions): Promise<number> {
  const upload = session.offer(path)
  await session.call('upload.configure', { upload, ...options })
  return upload
}

/** Hands the engine the file of one flag, and gives its upload. */
export async function offerFile(
  session: Session,
  flags: FileFlags,
  role: 'nodes' | 'mapping'
): Promise<number | undefined> {
  const [path] = [flags[role] ?? []].flat()
  return path === undefined ? undefined : offer(session, path, fileOptionsOf(flags, role, path))
}

export interface OfferedFile {
  upload: number
  path: string
  /** It was found in a folder, and not named. */
  optional: boolean
}

const WANTED = { topology: 'topology', costs: 'log', demands: 'demands' } as const

async function kindOf(session: Session, upload: number, wanted: FileKind): Promise<FileKind> {
  const asked = { upload, expects: wanted === 'log' ? wanted : undefined }
  const sheets = await session.call('upload.sheets', asked)
  if (sheets.some(({ kind }) => kind === wanted)) return wanted
  return session.call('upload.identify', asked)
}

async function offerFolder(
  session: Session,
  flags: FileFlags & SessionOptions,
  role: keyof typeof WANTED,
  folder: string
): Promise<OfferedFile[]> {
  const entries: (FolderEntry & { upload?: number; kind?: FileKind })[] = listFolder(
    folder,
    flags.project
  )
  for (const entry of entries.filter(({ foreign }) => !foreign)) {
    entry.upload = await offer(session, entry.path, fileOptionsOf(flags, role, folder, entry.path))
    entry.kind = await kindOf(session, entry.upload, WANTED[role])
  }
  // Demands can pass for a log, so a folder with no plainer ones is taken at the user's word.
  const asLogs = role === 'demands' && !entries.some(({ kind }) => kind === 'demands')
  const wanted = asLogs ? 'log' : WANTED[role]
  const skipped = entries
    .filter(({ kind }) => kind !== wanted)
    .map(
      ({ path, foreign, kind = 'log' }) =>
        `${basename(path)} (${foreign ?? NOT_LOGS[kind] ?? 'a log'})`
    )
  if (skipped.length > 0) tell(`Skipped in ${folder}: ${formatList(skipped, 20)}.`)
  return entries.flatMap(({ upload, path, kind }) =>
    upload && kind === wanted ? { upload, path, optional: true } : []
  )
}

/** Hands the engine the files that a repeatable flag names, and those in the folders that it names. */
export async function offerFiles(
  session: Session,
  flags: FileFlags & SessionOptions,
  role: keyof typeof WANTED
): Promise<OfferedFile[]> {
  const files: OfferedFile[] = []
  for (const path of [flags[role] ?? []].flat()) {
    if (isFolder(path)) files.push(...(await offerFolder(session, flags, role, path)))
    else {
      const upload = await offer(session, path, fileOptionsOf(flags, role, path))
      files.push({ upload, path, optional: false })
    }
  }
  return files
}
