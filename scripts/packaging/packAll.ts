import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import type { Scope } from '../util/Scope';
import { runProcess } from '../util/startProcess';
import { publicPackages } from './publicPackages';

export const tarballOf = (name: string) => inRepository('dist', `${name}.tgz`);

/** Builds each public package, and packs it into `dist` under its own name. */
export async function packAll(scope: Scope): Promise<void> {
  const log = join(scope.temporaryDirectory('pack'), 'pack.log');
  const yarn = (...args: string[]) =>
    runProcess(scope, `yarn ${args.join(' ')}`, ['yarn', ...args], { log });
  const output = inRepository('dist');
  rmSync(output, { recursive: true, force: true });
  mkdirSync(output);

  progress('Compiling the types');
  await yarn('tsc');
  for (const { name, folder } of publicPackages()) {
    progress(`Packing ${name}`);
    const license = inRepository(folder, 'LICENSE');
    scope.own(
      () => copyFileSync(inRepository('LICENSE'), license),
      () => rmSync(license),
    );
    await yarn('workspace', name, 'build');
    await yarn('workspace', name, 'pack', '--out', tarballOf(name));
  }
}
