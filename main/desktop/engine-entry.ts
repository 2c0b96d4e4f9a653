// The utility process. What it writes to standard error ends up in the log file.
import { join } from 'node:path'
import { toFailure, type Reply } from '@core/rpc/messages'
import type { MessageEvent, MessagePortMain } from 'electron'
import { Engine } from '../engine/engine'
import type { NumberedOrder, Order, Outcome } from './orders'

const engine = new Engine({ workerFile: join(__dirname, 'worker.cjs'), onFault: console.error })

/**
 * Electron can look for unhandled rejections straight after a port's listener, before promises
 * have reached their handlers. Work that starts in a microtask is settled by then.
 */
function onMessage(port: NodeJS.EventEmitter, listener: (event: MessageEvent) => void): void {
  port.on('message', (event: MessageEvent) => queueMicrotask(() => listener(event)))
}

function serve(port: MessagePortMain, projectChanged: boolean): void {
  const send = (reply: Reply): void => port.postMessage(reply)
  // The page had no port when this project was opened, and still shows the one before it.
  if (projectChanged) send({ event: 'project' })
  const connection = engine.connect(send)
  onMessage(port, ({ data }) => connection.receive(data))
  port.on('close', () => connection.close())
  port.start()
}

async function carryOut(order: Order, [port]: MessagePortMain[]): Promise<void> {
  switch (order.kind) {
    case 'open':
      return engine.open(order.file, { access: 'any', create: order.create })
    case 'save-copy':
      return engine.saveCopy(order.file)
    case 'watch':
      return engine.watch(order)
    case 'connect':
      return serve(port, order.projectChanged)
    case 'close':
      await engine.close()
      process.exit(0)
  }
}

/** Electron would only warn. A new process is safer than one in an unknown state. */
function die(error: unknown): void {
  console.error(error)
  process.exit(1)
}

process.on('uncaughtException', die)
process.on('unhandledRejection', die)
onMessage(process.parentPort, ({ data, ports }) => {
  const { id, order } = data as NumberedOrder
  const answer = (outcome: Outcome): void => process.parentPort.postMessage(outcome)
  carryOut(order, ports).then(
    () => answer({ id }),
    (error) => answer({ id, failure: toFailure(error) })
  )
})
