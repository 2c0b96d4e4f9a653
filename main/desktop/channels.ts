/** Every IPC channel between main and the preload. */
export const CHANNELS = {
  connect: 'hedgerow:connect',
  hostCommand: 'hedgerow:host-command',
  progress: 'hedgerow:progress',
  unstored: 'hedgerow:unstored',
  watchFolder: 'hedgerow:watch-folder',
  notify: 'hedgerow:notify',
  port: 'hedgerow:port',
  pageCommand: 'hedgerow:page-command',
  engineDown: 'hedgerow:engine-down'
} as const
