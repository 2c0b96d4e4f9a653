import { ENGINE_PORT_MESSAGE, type DesktopBridge } from '@core/desktop-bridge'
import { contextBridge, ipcRenderer } from 'electron'
import { CHANNELS } from './channels'

// The only part of the DOM that code under main/ uses.
declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void }

// Listeners get the value alone: an IPC event would hand the page its sender.
const bridge: DesktopBridge = {
  connect: () => ipcRenderer.send(CHANNELS.connect),
  command: (command) => ipcRenderer.send(CHANNELS.hostCommand, command),
  showProgress: (done) => ipcRenderer.send(CHANNELS.progress, done),
  holdUnstored: (held) => ipcRenderer.send(CHANNELS.unstored, held),
  watchFolder: (networkId) => ipcRenderer.send(CHANNELS.watchFolder, networkId),
  notify: (message) => ipcRenderer.send(CHANNELS.notify, message),
  onCommand(listener) {
    ipcRenderer.on(CHANNELS.pageCommand, (_, command) => listener(command))
  },
  onEngineDown(listener) {
    ipcRenderer.on(CHANNELS.engineDown, (_, state) => listener(state))
  }
}

// A port cannot cross the context bridge. The origin "/" is the page's own.
ipcRenderer.on(CHANNELS.port, ({ ports }) => window.postMessage(ENGINE_PORT_MESSAGE, '/', ports))
contextBridge.exposeInMainWorld('hedgerowDesktop', bridge)
