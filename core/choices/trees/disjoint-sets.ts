/** Makes each of the first `count` nodes a set of its own. */
export function separate(parent: Int32Array, count: number): void {
  for (let v = 0; v < count; v++) parent[v] = v
}

/** The node that names v's set. To join two sets, make one name the parent of the other. */
export function find(parent: Int32Array, v: number): number {
  while (parent[v] !== v) v = parent[v] = parent[parent[v]]
  return v
}
