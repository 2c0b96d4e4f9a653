import { HOST_COMMANDS, type HostCommand, type PageCommand } from '@core/desktop-bridge'
import { app, Notification, type MessagePortMain } from 'electron'
import { escapeText } from 'entities'
import { z } from 'zod'
import { CHANNELS } from './channels'
import { showFailure, showLog } from './dialogs'
import { saveDownloadsByDialog } from './downloads'
import { listenToPage } from './guards'
import { log } from './log'
import { showMenu } from './menu'
import { Projects } from './projects'
import { Supervisor } from './supervisor'
import { UnstoredWork } from './unstored'
import { openWindow } from './window'

const NO_PROGRESS = -1
const notificationSchema = z.strictObject({ title: z.string(), body: z.string() })

/** Joins the window, the menu, the projects and the engine. */
export class Shell {
  private readonly window = openWindow()
  private readonly engine: Supervisor = new Supervisor({
    onPort: (port) => this.tellPage(CHANNELS.port, null, [port]),
    onDown: (state) => {
      this.tellPage(CHANNELS.engineDown, state)
      if (state === 'restarting') this.projects.restore()
    }
  })
  private readonly unstored = new UnstoredWork(this.window)
  private readonly projects = new Projects(this.window, this.engine, this.unstored, () =>
    this.refreshMenu()
  )
  /** Held, or its click would be lost to the garbage collector. */
  private notification?: Notification

  constructor(project?: string) {
    this.hearPage()
    this.refreshMenu()
    saveDownloadsByDialog(this.window)
    this.projects.restore(project)
    process.on('uncaughtException', (error) => this.fail(error))
    process.on('unhandledRejection', (error) => this.fail(error))
    app.once('will-quit', (event) => {
      event.preventDefault()
      void this.engine.stop().finally(() => app.exit())
    })
  }

  /** For a second start of the app, or a double click on a project. */
  comeForward(project?: string): void {
    if (this.window.isDestroyed()) return
    if (this.window.isMinimized()) this.window.restore()
    this.window.focus()
    if (project) this.projects.open(project)
  }

  private hearPage(): void {
    const commands: Record<HostCommand, () => void> = {
      'new-project': () => this.projects.create(),
      'open-project': () => this.projects.open(),
      'save-copy': () => this.projects.saveCopy(),
      'show-log': showLog,
      'restart-engine': () => this.projects.restore()
    }
    const page = this.window.webContents
    listenToPage(page, CHANNELS.connect, z.undefined(), () => this.engine.connectPage())
    listenToPage(page, CHANNELS.hostCommand, z.enum(HOST_COMMANDS), (name) => commands[name]())
    listenToPage(page, CHANNELS.unstored, z.boolean(), (held) => (this.unstored.held = held))
    listenToPage(page, CHANNELS.watchFolder, z.int(), (id) => this.projects.watchFolder(id))
    listenToPage(page, CHANNELS.notify, notificationSchema, (message) => this.notify(message))
    listenToPage(page, CHANNELS.progress, z.number().min(0).max(1).nullable(), (done) =>
      this.window.setProgressBar(done ?? NO_PROGRESS)
    )
  }

  private notify(message: { title: string; body: string }): void {
    this.notification?.close()
    // Linux reads a notification's body as markup, and it holds names from the user's files.
    const body = process.platform === 'linux' ? escapeText(message.body) : message.body
    this.notification = new Notification({ ...message, body })
    this.notification.on('click', () => this.comeForward()).show()
  }

  private tellPage(channel: string, message: unknown, ports: MessagePortMain[] = []): void {
    if (!this.window.isDestroyed()) this.window.webContents.postMessage(channel, message, ports)
  }

  private refreshMenu(): void {
    showMenu(this.projects, (command) => void this.commandPage(command))
  }

  /** A page may open a file chooser only after a gesture, and it sees none in the menu. */
  private async commandPage(command: PageCommand): Promise<void> {
    if (this.window.isDestroyed()) return
    const asGesture = true
    await this.window.webContents.executeJavaScript('null', asGesture).catch(log.warn)
    this.tellPage(CHANNELS.pageCommand, command)
  }

  private fail(error: unknown): void {
    const message = 'Hedgerow ran into a fault and will close. Stored work is safe'
    this.unstored.held = false
    void showFailure(this.window, message, error).finally(() => app.quit())
  }
}
