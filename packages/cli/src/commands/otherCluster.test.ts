import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { list } from '../__testUtils__/manifests';
import { run } from '../__testUtils__/run';

const dir = mkdtempSync(join(tmpdir(), 'other-cluster-'));
afterAll(() => rmSync(dir, { recursive: true }));

function fileWith(name, content) {
  const path = join(dir, name);
  writeFileSync(
    path,
    typeof content === 'string' ? content : JSON.stringify(content),
  );
  return path;
}

const hub = JSON.stringify({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'Application',
  metadata: { name: 'shop', namespace: 'argocd', uid: 'a' },
  spec: { destination: { server: 'https://eu.test', namespace: 'shop' } },
  status: {
    resources: [{ kind: 'ConfigMap', namespace: 'shop', name: 'settings' }],
  },
});
const settings = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: {
    name: 'settings',
    namespace: 'shop',
    uid: 'b',
    annotations: {
      'argocd.argoproj.io/tracking-id': 'shop:/ConfigMap:shop/settings',
    },
  },
};
const spoke = fileWith('a=b.json', list(settings));
const plan = (...args) =>
  run(
    ['plan', 'decommission', '--target', 'Application/argocd/shop', ...args],
    hub,
  );

describe('--other-cluster', () => {
  it('is asked for where a root deploys elsewhere', async () => {
    const { exitCode, stdout } = await plan();
    expect(exitCode).toBe(1);
    expect(stdout).toMatch('--other-cluster');
  });

  it('names the cluster of each step and object that is there', async () => {
    const { exitCode, stdout } = await plan(
      '--other-cluster',
      `eu=${spoke}`,
      '-o',
      'json',
    );
    expect(exitCode).toBe(0);
    const { steps, removes } = JSON.parse(stdout);
    expect(removes).toEqual([
      expect.objectContaining({ name: 'settings', cluster: 'eu' }),
    ]);
    expect(steps[0]).not.toHaveProperty('cluster');
    expect(steps.find(({ verb }) => verb === 'delete')).toMatchObject({
      cluster: 'eu',
    });
    expect((await plan('--other-cluster', `eu=${spoke}`)).stdout).toMatch(
      'delete eu:ConfigMap/shop/settings',
    );
  });

  it('needs the name of the destination where two clusters show the same marks', async () => {
    const both = name =>
      plan(
        '--other-cluster',
        `us=${spoke}`,
        '--other-cluster',
        `${name}=${spoke}`,
      );
    expect((await both('eu')).exitCode).toBe(1);
    expect((await both('https://eu.test')).exitCode).toBe(0);
  });

  it('blocks a plan where part of the file was skipped', async () => {
    const partial = fileWith(
      'partial.json',
      list(settings, { not: 'an object' }),
    );
    const { exitCode, stdout } = await plan('--other-cluster', `eu=${partial}`);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch('The plan needs the whole input');
  });

  it.each([
    ['eu', 'as NAME=FILE'],
    ['=x.yaml', 'as NAME=FILE'],
    ['eu=', 'as NAME=FILE'],
    ['e u=x.yaml', 'as NAME=FILE'],
    ['eu=-', 'Standard input is for the first cluster'],
    [`eu=${join(dir, 'absent.yaml')}`, 'there is no such file'],
    [`eu=${fileWith('bad.yaml', 'a: [')}`, 'bad.yaml'],
  ])('refuses %s', async (value, words) => {
    for (const result of [
      await plan('--other-cluster', value),
      await run(['diagnose', '--other-cluster', value], hub),
    ]) {
      expect(result).toMatchObject({ exitCode: 2, stdout: '' });
      expect(result.stderr).toContain(words);
    }
  });
});
