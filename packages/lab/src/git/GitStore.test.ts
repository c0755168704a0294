import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kinds } from '../kube/kinds';
import { provideTools } from '../tools/provideTools';
import { GitStore } from './GitStore';

const configMap = (name: string, text = '') => ({
  ...kinds.configMap,
  metadata: { name },
  data: { text },
});

let git: GitStore;

beforeEach(async () => {
  const tools = await provideTools({
    name: 'git',
    packages: ['git'],
    binaries: ['git'],
  });
  git = new GitStore(mkdtempSync(join(tmpdir(), 'git-')), tools.git);
  git.create();
}, 120_000);

afterEach(() => rmSync(git.dir, { recursive: true }));

it('reads a path with those below it, and not one that only starts alike', () => {
  const awkward = configMap('a', 'größer\n---\n"quoted"\0');
  git.write('./shop', [awkward, configMap('b')]);
  git.write('shop/with space', configMap('c'));
  git.write('shopping', configMap('d'));

  expect(git.read('shop/')).toEqual([awkward, configMap('b'), configMap('c')]);
  expect(git.read('.')).toHaveLength(4);
});

it('tells an emptied path from a removed one', () => {
  git.write('emptied', []);
  git.write('removed/below', configMap('a'));
  git.remove('removed');

  expect(git.read('emptied')).toEqual([]);
  expect(git.read('removed')).toBeUndefined();
});

it('commits only changes, and keeps what an earlier commit held', () => {
  git.write('shop', configMap('a'));
  const first = git.revision();
  git.write('shop', configMap('a'));
  git.remove('nothing');
  expect(git.revision()).toBe(first);

  git.write('shop', configMap('b'));
  expect(git.read('shop')).toEqual([configMap('b')]);
  expect(git.read('shop', first)).toEqual([configMap('a')]);
});

it('keeps the commit of a writer that came between', () => {
  const stale = git.revision();
  new GitStore(git.dir, git.binary).write('theirs', configMap('a'));
  jest.spyOn(git, 'revision').mockReturnValueOnce(stale);

  git.write('ours', configMap('b'));

  expect(git.read('.')).toEqual([configMap('b'), configMap('a')]);
});
