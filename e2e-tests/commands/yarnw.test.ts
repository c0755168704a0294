import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { inRepository } from '../../scripts/util/inRepository';
import { commandTest as test, expect } from '../support';

/** Notes its arguments, and fails on `--fail`. */
const yarn = `
const fs = require('node:fs');
const args = process.argv.slice(2);
fs.appendFileSync('calls', args.join(' ') + '\\n');
fs.mkdirSync('node_modules', { recursive: true });
process.exit(args.includes('--fail') ? 7 : 0);`;

/** The real script in a checkout that has nothing installed. */
function freshCheckout(root: string) {
  const { packageManager } = JSON.parse(
    readFileSync(inRepository('package.json'), 'utf8'),
  );
  for (const [file, text] of Object.entries({
    [`.yarn/releases/${packageManager.replace('@', '-')}.cjs`]: yarn,
    'yarn.lock': '',
    'package.json': '{}',
    'packages/a/package.json': '{}',
    'plugins/b/package.json': '{}',
  })) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  cpSync(inRepository('yarnw'), join(root, 'yarnw'));
  return {
    run: (line: string) =>
      spawnSync('./yarnw', line.split(' ').filter(Boolean), { cwd: root })
        .status,
    calls: () =>
      readFileSync(join(root, 'calls'), 'utf8').split('\n').slice(0, -1),
  };
}

for (const [first, calls] of [
  ['lint', ['install', 'lint']],
  ['--version', ['install', '--version']],
  ['', ['install']],
  ['install', ['install']],
  ['install --immutable', ['install --immutable']],
  ['--immutable', ['install --immutable']],
  // These install nothing.
  ['install --help', ['install --help', 'install']],
  [
    'install --mode=update-lockfile',
    ['install --mode=update-lockfile', 'install'],
  ],
]) {
  test(`installs once for "./yarnw ${first}" and the next command`, ({
    scope,
  }) => {
    const checkout = freshCheckout(scope.temporaryDirectory('yarnw'));
    expect([first, 'tsc'].map(checkout.run)).toEqual([0, 0]);
    expect(checkout.calls()).toEqual([...calls, 'tsc']);
  });
}

test('installs again after a failure, after a change, and when asked to', ({
  scope,
}) => {
  const root = scope.temporaryDirectory('yarnw');
  const { run, calls } = freshCheckout(root);
  expect(run('install --fail')).toBe(7);
  run('tsc');
  appendFileSync(join(root, 'plugins/b/package.json'), '\n');
  run('lint');
  run('install');
  expect(calls()).toEqual([
    ...['install --fail', 'install', 'tsc'],
    ...['install', 'lint', 'install'],
  ]);
});
