/** Remembers the last few values that were asked for. A failure is not remembered. */
export class Recent<Value> {
  private readonly values = new Map<string, Promise<Value>>()

  constructor(private readonly size: number) {}

  get(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.values.get(key)
    this.values.delete(key)
    // Evicting first lets go of a large value before the next is made.
    if (this.values.size === this.size) this.values.delete([...this.values.keys()][0])
    const value = known ?? make()
    this.values.set(key, value)
    value.catch(() => this.values.get(key) === value && this.values.delete(key))
    return value
  }

  peek(key: string): Promise<Value> | undefined {
    return this.values.get(key)
  }

  clear(): void {
    this.values.clear()
  }
}
