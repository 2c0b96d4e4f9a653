import { existsSync } from 'node:fs'
import { basename, dirname, join, parse } from 'node:path'
import { app, shell, type BrowserWindow } from 'electron'
import {
  askFileToOpen,
  askFileToSave,
  askFolderToWatch,
  refuseExisting,
  showFailure
} from './dialogs'
import { EngineGoneError } from './engine-process'
import { EXTENSION, FIRST_PROJECT } from './project-names'
import { remember, settings } from './settings'
import type { Supervisor } from './supervisor'
import type { UnstoredWork } from './unstored'

const MOST_RECENT = 10
const NOT_OPENED = 'The project could not be opened'
const NOT_WATCHED = 'The folder is not being watched'

/** Which project is open. There is always one, and each change is stored in it as it is made. */
export class Projects {
  private readonly firstProject = join(app.getPath('userData'), FIRST_PROJECT)
  private file: string | null = settings.recent[0] ?? null
  /** Folders by network, of the watches that a crash of the engine ended. */
  private readonly interrupted = new Map<number, string>()
  private queue = Promise.resolve()

  constructor(
    private readonly window: BrowserWindow,
    private readonly engine: Supervisor,
    private readonly unstored: UnstoredWork,
    private readonly onRecentChanged: () => void
  ) {}

  /** After a start or a crash: opens `wanted`, or the last project, or the best that is left. */
  restore(wanted?: string): void {
    this.inTurn(NOT_OPENED, async () => {
      for (const file of new Set([wanted, this.file, this.firstProject])) {
        try {
          if (file) return await this.switchTo(file, file === this.firstProject)
        } catch (error) {
          // A death says nothing against the project. The next engine is given the same one.
          if (error instanceof EngineGoneError && file !== wanted) return
          void showFailure(this.window, NOT_OPENED, error)
        }
      }
      await this.switchTo(null, false)
    })
  }

  /** Without a file, asks for one. */
  open(chosen?: string): void {
    this.inTurn(NOT_OPENED, async () => {
      const file = chosen ?? (await askFileToOpen(this.window, this.folder()))
      if (file && (file === this.file || (await this.unstored.mayLose('Discard and Open'))))
        await this.switchTo(file, false)
    })
  }

  create(): void {
    this.inTurn('The project could not be created', async () => {
      const file = await askFileToSave(this.window, 'New Project', this.suggest('Untitled'))
      if (!file) return
      refuseExisting(file)
      if (await this.unstored.mayLose('Discard and Create')) await this.switchTo(file, true)
    })
  }

  saveCopy(): void {
    this.inTurn('The copy could not be saved', async () => {
      const name = `${parse(this.file ?? FIRST_PROJECT).name} copy`
      const file = await askFileToSave(this.window, 'Save a Copy', this.suggest(name))
      if (file) await this.engine.saveCopy(file)
    })
  }

  watchFolder(networkId: number): void {
    this.inTurn(NOT_WATCHED, async () => {
      const folder = await askFolderToWatch(this.window)
      if (folder) this.watch(networkId, folder)
    })
  }

  reveal(): void {
    if (this.file) shell.showItemInFolder(this.file)
  }

  /** The first project is always listed: the user never chose its folder, so could not find it. */
  recent(): string[] {
    return [...new Set([...settings.recent, this.firstProject])].filter((file) => existsSync(file))
  }

  clearRecent(): void {
    app.clearRecentDocuments()
    this.setRecent(this.file ? [this.file] : [])
  }

  private inTurn(failure: string, action: () => Promise<void>): void {
    this.queue = this.queue
      .then(() => (this.window.isDestroyed() ? undefined : action()))
      .catch((error) => void showFailure(this.window, failure, error))
  }

  private watch(networkId: number, folder: string): void {
    this.engine.watch(networkId, folder).catch((error: unknown) => {
      if (error instanceof EngineGoneError) this.interrupted.set(networkId, folder)
      else void showFailure(this.window, NOT_WATCHED, error)
    })
  }

  private async switchTo(file: string | null, create: boolean): Promise<void> {
    await this.engine.open(file, create)
    if (file !== null && file === this.file)
      this.interrupted.forEach((folder, networkId) => this.watch(networkId, folder))
    this.interrupted.clear()
    this.file = file
    if (this.window.isDestroyed()) return
    const name = file ? basename(file, `.${EXTENSION}`) : 'Temporary project (not saved)'
    this.window.setTitle(`${name} – Hedgerow`)
    this.window.setRepresentedFilename(file ?? '')
    if (!file) return
    app.addRecentDocument(file)
    this.setRecent([file, ...settings.recent])
  }

  private setRecent(files: string[]): void {
    remember({ recent: [...new Set(files)].slice(0, MOST_RECENT) })
    this.onRecentChanged()
  }

  private folder(): string {
    const chosen = settings.recent.find((file) => file !== this.firstProject)
    return chosen ? dirname(chosen) : app.getPath('documents')
  }

  private suggest(name: string): string {
    return join(this.folder(), `${name}.${EXTENSION}`)
  }
}
