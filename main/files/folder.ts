import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { compareFileNames, foreignKind } from '@core/formats/foreign-files'
import { explainFileError } from './file-errors'
import { isSameFile } from './same-file'

export const isLogName = (name: string): boolean => foreignKind(name) === undefined

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (error) {
    throw explainFileError(error, path)
  }
}

export interface FolderEntry {
  path: string
  /** What it is instead of a log, where that is plain without opening it. */
  foreign?: string
}

/** In order of name. The `project` must not be opened: closing it again would drop its lock. */
export function listFolder(folder: string, project?: string): FolderEntry[] {
  function kindOf(path: string): string | undefined {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile()) return stats?.isDirectory() ? 'a folder' : 'not a file'
    const own = (ending: string): boolean => isSameFile(path, project + ending)
    if (project !== undefined && ['', '-wal', '-shm', '-journal'].some(own)) return 'the project'
    return stats.size === 0 ? 'empty' : undefined
  }
  try {
    return readdirSync(folder)
      .sort(compareFileNames)
      .map((name) => {
        const path = join(folder, name)
        return { path, foreign: foreignKind(name) ?? kindOf(path) }
      })
  } catch (error) {
    throw explainFileError(error, folder)
  }
}
