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

/** What `./yarnw tsc` has made of a source file. */
const declarationOf = (file: string) =>
  inRepository('dist-types', file.replace(/\.ts$/, '.d.ts'));

runCommand(async scope => {
  const { check } = parseArgs({
    options: { check: { type: 'boolean', default: false } },
  }).values;
  const packages = publicPackages();
  const paths = Object.fromEntries(
    packages
      .flatMap(({ entryPoints }) => Object.entries(entryPoints))
      .map(([name, file]) => [name, [declarationOf(file)]]),
  );
  const tempFolder = scope.temporaryDirectory('api-reports');

  const outdated = packages.flatMap(one =>
    Object.keys(one.entryPoints).filter(
      entry =>
        !Extractor.invoke(configOf(one, entry, { paths, tempFolder }), {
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

function configOf(
  { name, folder, entryPoints }: PublicPackage,
  entry: string,
  shared: { paths: Record<string, string[]>; tempFolder: string },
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
            paths: shared.paths,
            skipLibCheck: true,
            types: ['node'],
          },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: entry === name ? 'report' : `report-${basename(entry)}`,
        reportFolder: inRepository(folder),
        reportTempFolder: shared.tempFolder,
        // A type that an export only refers to is as much a part of the API.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: {
          default: { logLevel: ExtractorLogLevel.Error },
        },
        extractorMessageReporting: {
          default: { logLevel: ExtractorLogLevel.None },
          'ae-missing-release-tag': { logLevel: ExtractorLogLevel.Error },
          'ae-wrong-input-file-type': { logLevel: ExtractorLogLevel.Error },
        },
      },
    },
  });
}
