/** Puts off building something until it is first asked for. */
export function once<Value>(build: () => Value): () => Value {
  let value: Value | undefined
  return () => (value ??= build())
}
