/** The solver's WebAssembly, as a data URL. */
declare module 'highs/runtime?url&inline' {
  const dataUrl: string
  export default dataUrl
}
