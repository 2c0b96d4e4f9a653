import { existsSync } from 'node:fs'
import { InputError } from '@core/model/errors'
import { dialog, shell, type BrowserWindow } from 'electron'
import { log, LOG_FILE } from './log'
import { EXTENSION, withExtension } from './project-names'

const filters = [{ name: 'Hedgerow project', extensions: [EXTENSION] }]

export async function askFileToOpen(
  window: BrowserWindow,
  defaultPath: string
): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: 'Open Project',
    defaultPath,
    filters: [...filters, { name: 'All files', extensions: ['*'] }],
    properties: ['openFile']
  })
  return filePaths[0]
}

export async function askFolderToWatch(window: BrowserWindow): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: 'Watch a Folder',
    buttonLabel: 'Watch',
    properties: ['openDirectory']
  })
  return filePaths[0]
}

export async function askFileToSave(
  window: BrowserWindow,
  title: string,
  defaultPath: string
): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title,
    defaultPath,
    filters,
    properties: ['createDirectory', 'showOverwriteConfirmation']
  })
  if (canceled || !filePath) return undefined
  const file = withExtension(filePath)
  // The dialog asked about replacing the name as typed, not the name with its extension.
  if (file !== filePath) refuseExisting(file)
  return file
}

export function refuseExisting(file: string): void {
  if (!existsSync(file)) return
  throw new InputError('this file exists, and was left as it is. Choose another name', { file })
}

export function showLog(): void {
  shell.showItemInFolder(LOG_FILE)
}

export async function showFailure(
  window: BrowserWindow,
  message: string,
  error: unknown
): Promise<void> {
  const ours = !(error instanceof InputError)
  const cause = error instanceof Error ? error.message : String(error)
  log.error(message, ours ? error : cause)
  if (window.isDestroyed()) return
  const { response } = await dialog.showMessageBox(window, {
    type: ours ? 'error' : 'warning',
    title: 'Hedgerow',
    message,
    detail: ours ? `${cause}\n\nIf you report this, please attach the log file.` : cause,
    buttons: ours ? ['OK', 'Show Log File'] : ['OK']
  })
  if (response === 1) showLog()
}
