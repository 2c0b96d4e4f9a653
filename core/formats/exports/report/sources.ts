import { markup, type Content } from '../markup'
import { bullets, code, note, paragraph, section, subheading, table } from './blocks'
import type { Report } from './contents'

/** The inputs, the version, and the command that gives the same result. */
export function sources({
  inputs,
  reproduction,
  version
}: Pick<Report, 'inputs' | 'reproduction' | 'version'>): Content {
  const rows = inputs.map(({ name, role, digest, ofFile }) => [
    name,
    role,
    markup`<code>${digest}</code>${!ofFile && ' *'}`
  ])
  const { lines, file, notes } = reproduction
  return section(
    'Inputs, and how to reproduce this',
    table(['File', 'Holds', 'SHA-256'], rows, 'prose inputs'),
    note([
      inputs.some(({ ofFile }) => ofFile) &&
        'Each digest is what sha256sum prints for the imported file. ',
      inputs.some(({ ofFile }) => !ofFile) &&
        '* This digest covers the readings as the project stores them, so it matches no file. Use it to tell whether two reports are based on the same readings.'
    ]),
    paragraph(`Hedgerow ${version} wrote this report. This command asks the same question again:`),
    code(lines.join(' \\\n  ')),
    bullets(notes),
    file && [subheading(file.name), code(file.text)]
  )
}
