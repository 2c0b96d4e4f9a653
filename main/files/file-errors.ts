import { InputError } from '@core/model/errors'

const NOT_ALLOWED = 'permission denied'

const CAUSES = new Map([
  ['ENOENT', 'no such file or folder'],
  ['ENOTDIR', 'no such file or folder'],
  ['EISDIR', 'this is a folder, not a file'],
  ['EEXIST', 'a file of this name already exists'],
  ['ENAMETOOLONG', 'the name is too long'],
  ['EACCES', NOT_ALLOWED],
  ['EPERM', NOT_ALLOWED],
  ['EBUSY', 'another program has the file locked'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EFBIG', 'the file would be larger than the disk allows'],
  ['Z_DATA_ERROR', 'this is not a valid gzip file'],
  ['Z_BUF_ERROR', 'the gzip file is cut short']
])

/** Turns a failure to read or write a user's file into words. Other errors pass unchanged. */
export function explainFileError(error: unknown, file: string): unknown {
  const { code = '' } = error as { code?: string }
  const cause = CAUSES.get(code)
  if (!cause) return error
  return new InputError(cause, { file }).withCode(
    code === 'Z_BUF_ERROR' ? 'cut-short' : 'bad-input'
  )
}
