import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const root = join(__dirname, '../../..');

function complaintsAbout(file, source) {
  const { stdout } = spawnSync(
    process.execPath,
    [
      join(root, 'node_modules/eslint/bin/eslint.js'),
      '--format=json',
      '--stdin',
      `--stdin-filename=${join(__dirname, file)}`,
    ],
    { cwd: root, input: source.join('\n'), encoding: 'utf8' },
  );
  return JSON.parse(stdout)[0].messages.map(
    ({ line, message }) => `${source[line - 1]} ${message}`,
  );
}

describe('the linter', () => {
  const downward = [
    "export * from '../../model/Ref';",
    "export * from '../kinds/core/Node';",
    "export * from './ClusterGraph';",
  ];
  const upward = [
    "import type { Rule } from '../../diagnose/rule/Rule';",
    "export * from '../consent';",
    "export * from '../../plan/data/lapsedReservationsIn';",
    "export * from '../..';",
  ];

  it('refuses each import that points up, and no other', () => {
    expect(
      complaintsAbout('cluster/graph/new.ts', [
        upward[0],
        '',
        ...downward,
        ...upward.slice(1),
      ]),
    ).toEqual(
      upward.map(line => expect.stringContaining(`${line} Unexpected path`)),
    );
  });

  it('lets a test import anything', () => {
    expect(
      complaintsAbout('cluster/graph/new.test.ts', [upward[0], '']),
    ).toEqual([]);
  });

  it('refuses a folder that has no layer', () => {
    expect(complaintsAbout('cluster/new/new.ts', ['export {};'])).toEqual([
      expect.stringContaining('Add this folder to the layers'),
    ]);
  });
});
