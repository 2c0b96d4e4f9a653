const TRAILING_REMARK = /[([]([^()[\]]*)[)\]]\s*$/

export const withoutRemark = (header: string): string =>
  header.replace(TRAILING_REMARK, '').trimEnd()

/** "Source Node", "source_node" and "SOURCE-NODE (name)" all give "sourcenode". */
export function headerKey(header: string): string {
  return withoutRemark(header)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}

/** What a header says in brackets at its end: the "ms" of "Latency (ms)". */
export function headerRemark(header: string): string {
  return TRAILING_REMARK.exec(header)?.[1].trim() ?? ''
}
