import {
  closeSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync
} from 'node:fs'
import { dirname } from 'node:path'
import { InputError } from '@core/model/errors'
import { explainFileError } from '../../files/file-errors'
import { isSameFile } from '../../files/same-file'
import { isProjectFile } from '../../store/soundness'

/**
 * Writes a file piece by piece. What was there is replaced only once the new one is whole, and
 * never if it is a project or one of the command's `inputs`.
 */
export async function writeInPieces(
  file: string,
  inputs: (string | undefined)[],
  produce: (write: (text: string) => void) => Promise<void> | void
): Promise<void> {
  const onDisk = <Value>(action: () => Value): Value => {
    try {
      return action()
    } catch (error) {
      throw explainFileError(error, file)
    }
  }
  const writeTo = async (path: string): Promise<void> => {
    const handle = onDisk(() => openSync(path, 'w'))
    try {
      await produce((text) => onDisk(() => writeFileSync(handle, text)))
    } finally {
      closeSync(handle)
    }
  }

  const existing = onDisk(() => statSync(file, { throwIfNoEntry: false }))
  // A pipe or a device is written to, not replaced.
  if (existing && !existing.isFile()) return writeTo(file)
  const isRead = (input: string): boolean =>
    isSameFile(input, file) || (existing !== undefined && isSameFile(input, dirname(file)))
  if (inputs.some((input) => input !== undefined && isRead(input)))
    throw new InputError('this command reads that file, and will not write over it', { file })
  if (existing && onDisk(() => isProjectFile(file)))
    throw new InputError('this is a Hedgerow project, and will not be written over', { file })

  const target = existing ? realpathSync(file) : file
  const partial = `${target}.${process.pid}.partial`
  try {
    await writeTo(partial)
    onDisk(() => renameSync(partial, target))
  } finally {
    rmSync(partial, { force: true })
  }
}
