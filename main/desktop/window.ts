import { join } from 'node:path'
import {
  app,
  BrowserWindow,
  Menu,
  nativeImage,
  nativeTheme,
  screen,
  type Rectangle
} from 'electron'
import icon from '../../resources/icons/icon.png?inline'
import { showFailure } from './dialogs'
import { log } from './log'
import { PAGE_URL } from './page-protocol'
import { remember, settings } from './settings'

const USUAL_SIZE = { width: 1440, height: 900 }

/** Where the window last was, moved and shrunk to fit the displays that there are now. */
function startingBounds(): Rectangle {
  const last = settings.bounds
  const { workArea } = last ? screen.getDisplayMatching(last) : screen.getPrimaryDisplay()
  const fit = (start: 'x' | 'y', length: 'width' | 'height'): [number, number] => {
    const size = Math.min((last ?? USUAL_SIZE)[length], workArea[length])
    const room = workArea[length] - size
    const offset = last ? last[start] - workArea[start] : Math.round(room / 2)
    return [workArea[start] + Math.max(0, Math.min(offset, room)), size]
  }
  const [[x, width], [y, height]] = [fit('x', 'width'), fit('y', 'height')]
  return { x, y, width, height }
}

export function openWindow(): BrowserWindow {
  const window = new BrowserWindow({
    ...startingBounds(),
    minWidth: 1024,
    minHeight: 600,
    title: 'Hedgerow',
    icon: nativeImage.createFromDataURL(icon).resize({ width: 128 }),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#101514' : '#f3f5f4',
    webPreferences: {
      preload: join(__dirname, '..', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: !app.isPackaged
    }
  })
  if (settings.maximized) window.maximize()
  window.on('close', () =>
    remember({ bounds: window.getNormalBounds(), maximized: window.isMaximized() })
  )
  window.on('page-title-updated', (event) => event.preventDefault())
  watchPage(window)
  void window.loadURL(PAGE_URL)
  return window
}

function watchPage(window: BrowserWindow): void {
  const page = window.webContents
  page.on('console-message', ({ level, message }) => {
    if (level === 'error') log.error('Page:', message)
  })
  page.on('render-process-gone', async (_, { reason }) => {
    const message = 'The window stopped and will load again. Stored work is safe'
    await showFailure(window, message, new Error(`The page's process ended: ${reason}`))
    if (!window.isDestroyed()) page.reload()
  })
  page.on('context-menu', (_, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste'] as const) : (['copy'] as const)
    if (isEditable || selectionText) {
      Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window })
    }
  })
}
