import { unzipSync, zipSync, type UnzipFileInfo } from 'fflate'
import { readXlsx, type Sheet } from 'hucre'
import { recogniseTable } from '@core/formats/identify'
import { quote } from '@core/formats/text/quote'
import type { ExpectedKind, FileKind } from '@core/api'
import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import { formatNumber } from '@core/model/wording'
import { csvOfSheet, formulaWithoutResult, refuseLargeWorkbook } from './sheet-text'

export interface SheetText {
  name: string
  hidden: boolean
  /** Its line numbers are the sheet's row numbers. */
  csv: string
  formulaWithoutResult?: string
}

/** What a file is wanted as. `anything` serves to find out what it is. */
export type Wanted = FileKind | 'anything'

const HEAD_CHARACTERS = 2 ** 16
const MOST_PARTS = 10_000
/** The cells, and what they refer to. Pictures, charts and pivot tables are never unpacked. */
const NEEDED =
  /^(\[Content_Types\]\.xml|_rels\/\.rels|xl\/(_rels\/)?[^/]+\.(xml|rels)|xl\/worksheets\/[^/]+\.xml)$/i
const OTHER_ARCHIVES: [part: RegExp, reason: string][] = [
  [/^xl\/workbook\.bin$/, 'this is a binary Excel workbook. Save it as .xlsx or as CSV'],
  [/^content\.xml$/, 'this is an OpenDocument file. Save its table as .xlsx or as CSV'],
  [/^visio\//, 'this is a Visio drawing. Export its links as a CSV list of source and target'],
  [/^(word|ppt)\//, 'this is a Word or PowerPoint document. Save its table as .xlsx or as CSV']
]
const OPENING_BRACKET = 60

/** No part is unpacked past the size that it declares, so those sizes bound the memory. */
function neededParts(bytes: Uint8Array, file: string): Record<string, Uint8Array> {
  const listed: UnzipFileInfo[] = []
  unzipSync(bytes, {
    filter(part) {
      if (listed.push(part) <= MOST_PARTS) return false
      const reason = `the archive has more than the limit of ${formatNumber(MOST_PARTS)} parts`
      throw new InputError(reason, { file })
    }
  })
  if (!listed.some(({ name }) => /^xl\/workbook[^/]*\.xml$/i.test(name))) {
    const [, reason = 'this is a ZIP archive. Unpack it, and choose the files inside'] =
      OTHER_ARCHIVES.find(([part]) => listed.some(({ name }) => part.test(name))) ?? []
    throw new InputError(reason, { file })
  }
  const needed = listed.filter(({ name }) => NEEDED.test(name))
  if (needed.reduce((sum, { originalSize }) => sum + originalSize, 0) > LIMITS.workbookBytes)
    refuseLargeWorkbook(file)
  // Packing never doubles a part, so such a part holds more than it declares.
  if (needed.some(({ size, originalSize }) => size > 2 * originalSize + 64))
    throw new RangeError('a part declares a wrong size')
  return unzipSync(bytes, { filter: ({ name }) => NEEDED.test(name) })
}

function checkElements(parts: Uint8Array[], file: string): void {
  let tags = 0
  for (const part of parts)
    for (let at = 0; at < part.length; at++) if (part[at] === OPENING_BRACKET) tags++
  // A cell with a value takes four tags.
  if (tags > 4 * LIMITS.workbookCells) refuseManyCells(file)
}

function refuseManyCells(file: string): never {
  const limit = formatNumber(LIMITS.workbookCells)
  throw new InputError(
    `the workbook has more than the limit of ${limit} cells. Save the sheet as CSV`,
    { file }
  )
}

async function sheetsOf(bytes: Uint8Array, file: string): Promise<Sheet[]> {
  try {
    const parts = neededParts(bytes, file)
    checkElements(Object.values(parts), file)
    // Packed afresh, so that the library meets only what was measured.
    return (await readXlsx(zipSync(parts, { level: 0 }), { readStyles: true })).sheets
  } catch (error) {
    if (error instanceof InputError) throw error
    if (/ spans \d+ rows/.test((error as Error).message)) refuseManyCells(file)
    throw new InputError('this workbook or ZIP archive is damaged or cut short', { file }).withCode(
      'cut-short'
    )
  }
}

/** The sheets of an Excel workbook that hold anything. */
export async function readWorkbook(bytes: Uint8Array, file: string): Promise<SheetText[]> {
  const sheets = (await sheetsOf(bytes, file))
    .map((sheet) => ({
      name: sheet.name,
      hidden: Boolean(sheet.hidden || sheet.veryHidden),
      csv: csvOfSheet(sheet, file),
      formulaWithoutResult: formulaWithoutResult(sheet)
    }))
    .filter(({ csv }) => csv !== '')
  if (sheets.length === 0) throw new InputError('the workbook is empty', { file })
  return sheets
}

export const kindOfSheet = (
  { csv, name }: SheetText,
  expects?: ExpectedKind
): FileKind | undefined => recogniseTable(csv.slice(0, HEAD_CHARACTERS), name, expects)

/** The sheet that the user named, else the only one on show, else the only one of the kind wanted. */
function chooseSheet(
  sheets: SheetText[],
  file: string,
  named: string | undefined,
  wanted: Wanted | undefined
): SheetText {
  const refuse = (reason: string, among: SheetText[]): never => {
    const names = among.map(({ name }) => quote(name)).join(', ')
    throw new InputError(`${reason}. Choose one of the sheets ${names}`, { file }, 'sheet')
  }
  if (named !== undefined) {
    const key = (name: string): string => name.trim().toLowerCase()
    return (
      sheets.find(({ name }) => key(name) === key(named)) ??
      refuse(`the workbook has no table on a sheet named ${quote(named)}`, sheets)
    )
  }
  const shown = sheets.filter(({ hidden }) => !hidden)
  if (shown.length === 1) return shown[0]
  const kinds = shown.map((sheet) => kindOfSheet(sheet, wanted === 'log' ? wanted : undefined))
  if (wanted === 'anything')
    return shown[kinds.indexOf('topology')] ?? shown[kinds.findIndex(Boolean)] ?? sheets[0]
  const fitting = shown.filter((_, i) => kinds[i] && (!wanted || kinds[i] === wanted))
  if (fitting.length === 1) return fitting[0]
  return refuse('the workbook has several sheets', sheets)
}

/** The sheet that is meant, as CSV. */
export function tableIn(
  sheets: SheetText[],
  file: string,
  named: string | undefined,
  wanted: Wanted | undefined
): string {
  const { name, csv, formulaWithoutResult: cell } = chooseSheet(sheets, file, named, wanted)
  if (!cell) return csv
  throw new InputError(
    `the formula in ${cell} of the sheet ${quote(name)} has no stored result. Open the workbook in a spreadsheet and save it`,
    { file }
  )
}
