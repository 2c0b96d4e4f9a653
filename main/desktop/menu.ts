import type { PageCommand } from '@core/desktop-bridge'
import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron'
import { showLog } from './dialogs'
import type { Projects } from './projects'

const MAC = process.platform === 'darwin'
const LINE: Item = { type: 'separator' }

const onlyIf = (condition: boolean, ...items: Item[]): Item[] => (condition ? items : [])
const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }))

function action(label: string, click: () => void, accelerator?: string): Item {
  return { label, accelerator, click: () => click() }
}

function recentItems(projects: Projects): Item[] {
  // A single ampersand would mark an access key.
  const open = (file: string): Item => action(file.replaceAll('&', '&&'), () => projects.open(file))
  return [...projects.recent().map(open), LINE, action('Clear List', () => projects.clearRecent())]
}

export function showMenu(projects: Projects, tellPage: (command: PageCommand) => void): void {
  const page = (label: string, command: PageCommand, accelerator?: string): Item =>
    action(label, () => tellPage(command), accelerator)

  const file = [
    action('New Project…', () => projects.create(), 'CmdOrCtrl+N'),
    action('Open Project…', () => projects.open(), 'CmdOrCtrl+O'),
    { label: 'Open Recent', submenu: recentItems(projects) },
    action('Save a Copy…', () => projects.saveCopy(), 'CmdOrCtrl+Shift+S'),
    action('Show Project in Folder', () => projects.reveal()),
    LINE,
    page('Import…', 'import', 'CmdOrCtrl+I'),
    page('Watch a Folder…', 'watch'),
    page('Open a Sample…', 'sample'),
    page('Export…', 'export', 'CmdOrCtrl+E'),
    LINE,
    ...roles(MAC ? 'close' : 'quit')
  ]
  const edit = [
    ...roles('undo', 'redo'),
    LINE,
    ...roles('cut', 'copy', 'paste', 'selectAll'),
    LINE,
    page('Find on Map', 'find', 'CmdOrCtrl+F')
  ]
  const view = [
    ...roles('resetZoom', 'zoomIn', 'zoomOut'),
    LINE,
    ...roles('togglefullscreen'),
    ...onlyIf(!app.isPackaged, LINE, ...roles('reload', 'toggleDevTools'))
  ]
  const run = [page('Run', 'run', 'CmdOrCtrl+Enter'), page('Cancel', 'cancel', 'CmdOrCtrl+.')]
  const help = [
    page('Hedgerow Help', 'help', 'F1'),
    action('Show Log File', showLog),
    ...onlyIf(!MAC, LINE, { label: 'About Hedgerow', role: 'about' })
  ]

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onlyIf(MAC, { role: 'appMenu' }),
      { label: '&File', submenu: file },
      { label: '&Edit', submenu: edit },
      { label: '&View', submenu: view },
      { label: '&Run', submenu: run },
      ...onlyIf(MAC, { role: 'windowMenu' }),
      { label: '&Help', role: 'help', submenu: help }
    ])
  )
}
