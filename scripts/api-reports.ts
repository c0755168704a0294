import { cpSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import {
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { type PublicPackage, publicPackages } from './packaging/publicPackages';
import { inRepository } from './util/inRepository';
import { runCommand } from './util/runCommand';
import type { Scope } from './util/Scope';

/** What `tsc` has made of a source file. It must be a full build: an incremental one can put a union in another order. */
const declarationOf = (file: string) =>
  inRepository('dist-types', file.replace(/\.ts$/, '.d.ts'));

runCommand(async scope => {
  const { check } = parseArgs({
    options: { check: { type: 'boolean', default: false } },
  }).values;
  const packages = publicPackages();
  for (const one of packages) installDeclarations(scope, one);
  const tempFolder = scope.temporaryDirectory('api-reports');

  const outdated = packages.flatMap(one =>
    Object.keys(one.entryPoints).filter(
      entry =>
        !Extractor.invoke(configOf(one, entry, tempFolder), {
          localBuild: !check,
        }).succeeded,
    ),
  );
  if (outdated.length === 0) return 0;
  throw new Error(
    `See above for ${outdated.join(
      ', ',
    )}. If the change to the API is meant, run ./yarnw api-reports.`,
  );
});

/** Lets the others' declarations find this package as an installed one, so that their reports only name its types. */
function installDeclarations(scope: Scope, { name, folder }: PublicPackage) {
  const target = inRepository('dist-types/node_modules', name);
  scope.own(
    () =>
      cpSync(inRepository('dist-types', folder, 'src'), target, {
        recursive: true,
      }),
    () => rmSync(target, { recursive: true }),
  );
}

function configOf(
  { name, folder, entryPoints }: PublicPackage,
  entry: string,
  tempFolder: string,
): ExtractorConfig {
  const main = declarationOf(entryPoints[entry]);
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: inRepository(folder, 'package.json'),
    configObject: {
      projectFolder: inRepository(folder),
      mainEntryPointFilePath: main,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          files: [main],
          compilerOptions: {
            module: 'esnext',
            moduleResolution: 'bundler',
            target: 'es2023',

            skipLibCheck: true,
            types: ['node'],
          },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: entry === name ? 'report' : `report-${basename(entry)}`,
        reportFolder: inRepository(folder),
        reportTempFolder: tempFolder,
        // A type that an export only refers to is as much a part of the API.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: {
          default: { logLevel: ExtractorLogLevel.Error },
        },
        extractorMessageReporting: {
          default: { logLevel: ExtractorLogLevel.None },

          'ae-wrong-input-file-type': { logLevel: ExtractorLogLevel.Error },
        },
      },
    },
  });
}
