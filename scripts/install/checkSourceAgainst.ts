import { inRepository } from '../util/inRepository';
import type { Workplace } from '../util/Workplace';

/**
 * Type-checks the plugins' source against a host's Backstage packages. A function that the host lacks would otherwise
 * fail only when its branch runs, which for error handling no browser test reaches.
 */
export async function checkSourceAgainst(place: Workplace): Promise<void> {
  const own = (name: string) => [`./.source/reconciliation-health-${name}/src`];
  place.write(
    'tsconfig.source.json',
    JSON.stringify({
      extends: '@backstage/cli/config/tsconfig.json',
      include: ['.source/*/src'],
      exclude: [
        '**/*.test.*',
        '**/__testUtils__',
        '**/setupTests.ts',
        // The new frontend system needs a later release.
        '.source/reconciliation-health/src/frontendPlugin.tsx',
        '.source/reconciliation-health/src/index.ts',
      ],
      compilerOptions: {
        emitDeclarationOnly: false,
        incremental: false,
        jsx: 'react-jsx',
        lib: ['DOM', 'DOM.Iterable', 'ESNext'],
        noEmit: true,
        paths: {
          'backstage-plugin-reconciliation-health-common': own('common'),
          'backstage-plugin-reconciliation-health-node': own('node'),
          'reconciliation-health-engine': [inRepository('packages/engine/src')],
        },
        pretty: false,
      },
    }),
  );
  await place.run(
    'checking the plugins’ source against it',
    `mkdir .source
     tar -c --directory "$CHECKOUT/plugins" --exclude node_modules --exclude dist . | tar -x --directory .source
     yarn tsc --project tsconfig.source.json
     rm -r .source tsconfig.source.json`,
  );
}
