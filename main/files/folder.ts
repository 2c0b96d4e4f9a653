import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { compareFileNames, foreignKind } from '@core/formats/foreign-files'
import { belongsToProject } from '../store/project-file'
import { explainFileError } from './file-errors'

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

/** In order of name. The `project`'s own files are left out: to open and close one drops its lock. */
export function listFolder(folder: string, project?: string): FolderEntry[] {
  function kindOf(path: string): string | undefined {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile()) return stats?.isDirectory() ? 'a folder' : 'not a file'
    return stats.size === 0 ? 'empty' : undefined
  }
  try {
    return readdirSync(folder)
      .sort(compareFileNames)
      .filter((name) => project === undefined || !belongsToProject(project, join(folder, name)))
      .map((name) => {
        const path = join(folder, name)
        return { path, foreign: foreignKind(name) ?? kindOf(path) }
      })
  } catch (error) {
    throw explainFileError(error, folder)
  }
}
