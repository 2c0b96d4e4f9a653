import { existsSync } from 'node:fs'
import { InputError } from '@core/model/errors'
import type { Command } from 'commander'
import { tell } from './support/output'
import { withSession } from './support/session'

interface CopyOptions {
  project: string
  out: string
  force?: boolean
}

export function addCopyCommand(program: Command): void {
  program
    .command('copy')
    .description('save a compact copy of a project, even while another program is changing it')
    .requiredOption('--project <file>', 'the project')
    .requiredOption('--out <file>', 'the copy')
    .option('--force', 'replace a project of that name')
    .action(({ project, out, force }: CopyOptions) =>
      withSession({ project }, 'read', async (session) => {
        if (existsSync(out) && !force)
          throw new InputError('this file exists; --force replaces it', { file: out })
        await session.saveCopy(out)
        tell(`Saved a copy as ${out}.`)
      })
    )
}
