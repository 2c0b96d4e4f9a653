// Electron's main process. It opens the window, menus and dialogs; the engine does all the work.
import { app, session } from 'electron'
import { z } from 'zod'
import { guardContents, guardSession, stayOffline } from './guards'
import { log } from './log'
import { registerPageScheme, servePage } from './page-protocol'
import { projectIn } from './project-names'
import { Shell } from './shell'

const handoverSchema = z.object({ project: z.string() })

function start(project: string | undefined): void {
  let shell: Shell | undefined
  const open = (file: string | undefined): void => {
    if (shell) shell.comeForward(file)
    else project = file ?? project
  }
  // macOS names a double-clicked file by an event, which can come before the app is ready.
  app.on('open-file', (event, file) => {
    event.preventDefault()
    open(file)
  })
  app.on('second-instance', (_event, _args, _folder, handover) =>
    open(handoverSchema.safeParse(handover).data?.project)
  )
  app.on('web-contents-created', (_, contents) => guardContents(contents))
  app.on('child-process-gone', (_, details) => log.warn('A process ended:', details))
  app.on('window-all-closed', () => app.quit())
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() })
  // Windows shows notifications only under the id that the installer gave the app.
  if (process.platform === 'win32') app.setAppUserModelId('org.hedgerow.app')
  stayOffline()
  registerPageScheme()
  app.once('ready', () => {
    const { platform, arch, versions } = process
    log.info(`Hedgerow ${app.getVersion()}, Electron ${versions.electron}, ${platform} ${arch}`)
    guardSession(session.defaultSession)
    servePage()
    shell = new Shell(project)
  })
}

const project = projectIn(process.argv.slice(1))
if (app.requestSingleInstanceLock({ project })) start(project)
else app.quit()
