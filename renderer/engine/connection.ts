import type { EngineEvent, Method, Params, Results } from '@core/api'
import { ENGINE_PORT_MESSAGE, type DesktopBridge, type EngineState } from '@core/desktop-bridge'
import { Client, type CallOptions } from '@core/rpc/client'
import { decodeMessage, encodeMessage } from '@core/rpc/codec'
import type { Reply } from '@core/rpc/messages'
import { createEventHook } from '@vueuse/core'
import { ref } from 'vue'

/** Absent in a browser. */
export const desktop = (window as { hedgerowDesktop?: DesktopBridge }).hedgerowDesktop

/** `closed` is a browser's lost socket, which only a reload restores. */
export const engineState = ref<'up' | 'closed' | EngineState>('up')

const events = createEventHook<EngineEvent | { event: 'restarted' }>()
export const onEngineEvent = events.on

const client = new Client((event) => void events.trigger(event))

/** A port cannot clone Vue's proxies, so all but bytes go through JSON first. */
export function call<M extends Method>(
  method: M,
  params: Params<M>,
  options?: CallOptions
): Promise<Results[M]> {
  if (engineState.value !== 'up') return Promise.reject(new Error('The engine is not running'))
  return client.call(method, 'bytes' in params ? params : plainCopy(params), options)
}

export function plainCopy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T
}

function acceptPort({ source, data, ports: [port] }: MessageEvent): void {
  if (source !== window || data !== ENGINE_PORT_MESSAGE || !port) return
  port.onmessage = (message: MessageEvent<Reply>) => client.receive(message.data)
  client.connect((request) => port.postMessage(request))
  if (engineState.value === 'up') return
  engineState.value = 'up'
  void events.trigger({ event: 'restarted' })
}

/** Connects to `hedgerow serve`. When the socket closes, open calls fail. */
function connectSocket(): void {
  // The page's own path holds the token.
  const address = new URL('engine', location.href)
  address.protocol = 'ws:'
  const socket = new WebSocket(address)
  socket.binaryType = 'arraybuffer'
  socket.onopen = () => client.connect((request) => socket.send(encodeMessage(request)))
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
    client.receive(decodeMessage(new Uint8Array(data)) as Reply)
  socket.onclose = () => {
    client.disconnect('The connection to hedgerow serve was lost')
    engineState.value = 'closed'
  }
}

export function connect(): void {
  if (!desktop) return connectSocket()
  window.addEventListener('message', acceptPort)
  desktop.onEngineDown((state) => {
    engineState.value = state
    client.disconnect('The engine stopped')
  })
  desktop.connect()
}
