import type { LoadResult } from '@core/model/traffic'

export function loadText(result: LoadResult, top = 20): string {
  return result.title + top
}
