// What the desktop's preload offers the page as `window.hedgerowDesktop`. In a browser it is absent.

/** The preload posts this to the page's own window, with the engine's port attached. */
export const ENGINE_PORT_MESSAGE = 'hedgerow:engine-port'

/** Main carries these out, with its own dialogs. */
export const HOST_COMMANDS = [
  'new-project',
  'open-project',
  'save-copy',
  'show-log',
  'restart-engine'
] as const
export type HostCommand = (typeof HOST_COMMANDS)[number]

/** Menu items that the page carries out. */
export type PageCommand =
  'import' | 'watch' | 'sample' | 'run' | 'cancel' | 'export' | 'find' | 'help'

/** After `restarting` a new port follows; after `failed` only once the user has asked for a project. */
export type EngineState = 'restarting' | 'failed'

export interface DesktopBridge {
  /** Asks for a port. Call it once, when the page listens for `ENGINE_PORT_MESSAGE`. */
  connect(): void
  command(command: HostCommand): void
  /** For the task bar: from 0 to 1, or null when nothing runs. */
  showProgress(done: number | null): void
  /** While this is true, closing the window or changing the project asks first. */
  holdUnstored(held: boolean): void
  /** Main asks for the folder, and has the engine add its logs to this network. */
  watchFolder(networkId: number): void
  /** Shows a notification of the system. */
  notify(message: { title: string; body: string }): void
  onCommand(listener: (command: PageCommand) => void): void
  onEngineDown(listener: (state: EngineState) => void): void
}
