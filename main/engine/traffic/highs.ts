import type { Highs, InitOptions } from 'highs'

/** Node has it, but TypeScript declares it only with the DOM. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>
  Instance: new (module: object, imports: object) => object
}

let loading: Promise<Highs> | undefined

/** This thread's solver. Its WebAssembly is a chunk of the bundle, so no file has to be found. */
export const loadHighs = (): Promise<Highs> => (loading ??= load())

async function load(): Promise<Highs> {
  const [{ default: start }, { default: dataUrl }] = await Promise.all([
    import('highs'),
    import('highs/runtime?url&inline')
  ])
  const compiled = await WebAssembly.compile(Buffer.from(dataUrl.split(',')[1], 'base64'))
  // The package's types offer `wasmBinary`, but its loader heeds only this hook of Emscripten's.
  const instantiateWasm = (imports: object, receive: (instance: object) => void): void =>
    receive(new WebAssembly.Instance(compiled, imports))
  return start({ instantiateWasm } as InitOptions)
}
