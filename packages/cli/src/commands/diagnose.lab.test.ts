import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { load } from 'js-yaml';
import { kinds, provideLabTools, startLab } from 'reconciliation-health-lab';
import { run } from '../__testUtils__/run';

jest.setTimeout(60_000);
let lab;

beforeAll(async () => {
  lab = await startLab();
  await Promise.all(
    ['failed-teardown', 'healthy-app'].map(name => lab.runScenario(name)),
  );
}, 300_000);
afterAll(() => lab?.stop());

async function diagnose(kubeconfig, ...args) {
  const result = await run([
    'diagnose',
    '--kubeconfig',
    kubeconfig,
    '-o',
    'json',
    ...args,
  ]);
  const diagnosis = result.stdout && JSON.parse(result.stdout);
  return {
    ...result,
    diagnosis,
    codes: diagnosis.findings?.map(({ code }) => code),
  };
}

describe('diagnose --kubeconfig', () => {
  it('finds the failed Job', async () => {
    const { exitCode, codes, diagnosis } = await diagnose(
      lab.kubeconfig('reader'),
    );
    expect(exitCode).toBe(1);
    expect(codes).toContain('job.failed');
    expect(diagnosis.notChecked).toEqual([]);
  });

  it('is quiet about the healthy namespace, and still reads the whole cluster', async () => {
    expect(
      await diagnose(lab.kubeconfig('reader'), '-n', 'healthy-app'),
    ).toMatchObject({ exitCode: 0, codes: [], diagnosis: { notChecked: [] } });
  });

  it('works with rights in one namespace', async () => {
    const { kubeconfig } = await lab.createCredential({
      name: 'team',
      namespace: 'failed-teardown',
      rules: [
        {
          apiGroups: ['', 'batch'],
          resources: ['pods', 'jobs'],
          verbs: ['list'],
        },
      ],
    });
    await lab.waitFor(
      'the rights to apply',
      async () =>
        (await diagnose(kubeconfig, '-n', 'failed-teardown')).exitCode !== 2,
    );
    const { codes, diagnosis } = await diagnose(
      kubeconfig,
      '-n',
      'failed-teardown',
    );
    expect(codes).toContain('job.failed');
    expect(diagnosis.notChecked).toContainEqual({
      kind: 'Node',
      reason: expect.stringContaining('Not allowed to list nodes'),
    });
    expect(await diagnose(kubeconfig)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('add --namespace'),
    });
  });
});

describe('doctor', () => {
  async function doctor(kubeconfig, args = [], input = '') {
    const { exitCode, stdout, stderr } = await run(
      ['doctor', '--kubeconfig', kubeconfig, '-o', 'json', ...args],
      input,
    );
    expect(stderr).toBe('');
    const { clusters, catalog } = JSON.parse(stdout);
    return { exitCode, catalog, ...clusters[0] };
  }
  /** A new grant takes a moment to apply. */
  const until = (expected, ...args) =>
    lab.waitFor(
      'the check to change',
      async () => {
        const report = await doctor(...args);
        expect(report).toMatchObject(expected);
        return report;
      },
      15_000,
    );
  const entity = (name, annotation = 'kubernetes-id', value = name) =>
    `kind: Component\nmetadata: {name: ${name}, annotations: {backstage.io/${annotation}: "${value}"}}\n---\n`;

  it('finds no fault in the shipped roles, and matches catalog files', async () => {
    const report = await doctor(
      lab.kubeconfig('reader'),
      ['--action-kubeconfig', lab.kubeconfig('actor'), '--catalog', '-'],
      entity(
        'web',
        'kubernetes-label-selector',
        'backstage.io/kubernetes-id=healthy-app',
      ) + entity('idle'),
    );
    expect(report).toMatchObject({
      exitCode: 0,
      connection: {
        user: 'system:serviceaccount:reconciliation-health:reader',
      },
      reading: { unread: [], gaps: [{ code: 'read.no-helm-records' }] },
      actions: { summary: expect.stringContaining('15 of 15'), gaps: [] },
      entities: {
        matched: 1,
        labelled: 2,
        gaps: [{ details: [expect.stringContaining('`failed-teardown`')] }],
      },
      catalog: { gaps: [{ details: [expect.stringContaining('idle')] }] },
    });
  });

  it('gives the RBAC rules that close the gaps, for a custom kind that an object names too', async () => {
    const metadata = { namespace: 'failed-teardown', name: 'owned' };
    const [owner] = await lab.apply({ ...kinds.dataBox, metadata, spec: {} });
    const { apiVersion, kind } = kinds.dataBox;
    await lab.apply({
      ...kinds.configMap,
      metadata: {
        ...metadata,
        ownerReferences: [
          { apiVersion, kind, name: 'owned', uid: owner.metadata.uid },
        ],
      },
    });
    const rules = [
      { apiGroups: [''], resources: ['configmaps', 'pods'], verbs: ['list'] },
    ];
    const { kubeconfig } = await lab.createCredential({ name: 'few', rules });
    const { reading } = await until(
      {
        exitCode: 1,
        reading: {
          unread: expect.arrayContaining([
            'pods',
            'jobs.batch',
            expect.stringMatching(/^databoxes\./),
          ]),
        },
      },
      kubeconfig,
    );
    expect(reading.gaps[0].details).toContain(
      'Cannot watch: `pods`, `configmaps`.',
    );
    expect(reading.unread).not.toContain('certificates.cert-manager.io');

    // What it can read next may name further kinds.
    let report = { reading };
    for (
      let round = 0;
      round < 3 && report.reading.unread.length > 0;
      round++
    ) {
      const { unread, gaps } = report.reading;
      rules.push(...load(gaps[0].fix.at(-1).snippet).rules);
      await lab.createCredential({ name: 'few', rules });
      report = await until(
        { reading: { unread: expect.not.arrayContaining([unread[0]]) } },
        kubeconfig,
      );
    }
    expect(report).toMatchObject({ exitCode: 0, reading: { unread: [] } });
  });

  it('gives helm commands that close the gaps, in one namespace and for one action', async () => {
    for (const kind of ['ClusterRoleBinding', 'ClusterRole']) {
      const type = { apiVersion: 'rbac.authorization.k8s.io/v1', kind };
      for (const { metadata } of await lab.list(type))
        if (metadata.name.startsWith('reconciliation-health'))
          await lab.delete({ ...type, name: metadata.name });
    }
    const { helm } = await provideLabTools();
    // The lab has made the chart's two accounts without Helm.
    const shell = command =>
      promisify(execFile)(
        '/bin/sh',
        ['-c', `${command} --take-ownership --force-conflicts`],
        {
          env: {
            PATH: dirname(helm),
            HOME: join(lab.dir, 'doctor'),
            KUBECONFIG: lab.kubeconfig('admin'),
            CHECKOUT: join(__dirname, '../../../..'),
          },
        },
      );
    const { kubeconfig } = await lab.createCredential({
      name: 'plugin',
      rules: [],
    });
    const limited = ['-n', 'healthy-app'];
    const { reading } = await doctor(kubeconfig, limited);
    expect(reading.gaps[0].code).toBe('read.forbidden');
    await shell(reading.gaps[0].fix[0].snippet);
    await until(
      { exitCode: 0, entities: { labelled: 1 } },
      kubeconfig,
      limited,
    );
    expect((await doctor(kubeconfig)).reading.gaps[0]).toMatchObject({
      code: 'read.some-namespaces',
      fix: [{ snippet: '--namespace healthy-app' }, {}, {}],
    });

    const acting = [...limited, '--action-kubeconfig', lab.kubeconfig('actor')];
    const [none] = (await doctor(kubeconfig, acting)).actions.gaps;
    expect(none.code).toBe('actions.none-allowed');
    await shell(
      `${none.fix[0].snippet.replace(
        / \\\n +--set (?!\S+delete-pod)\S+/g,
        '',
      )} --set-json 'actor.actions.purge-job=["failed-teardown"]'`,
    );
    const { actions } = await until(
      {
        exitCode: 0,
        actions: { summary: expect.stringContaining(' 4 of 15') },
      },
      kubeconfig,
      acting,
    );
    expect(
      actions.grants.filter(({ allowed }) => allowed !== 'nowhere'),
    ).toEqual([
      {
        action: 'purge-job',
        allowed: 'in-namespaces',
        namespaces: ['failed-teardown'],
      },
      // These two come with the right to retain a volume.
      {
        action: 'reattach-data',
        allowed: 'in-namespaces',
        namespaces: ['failed-teardown'],
      },
      { action: 'purge-data', allowed: 'everywhere' },
      { action: 'delete-pod', allowed: 'everywhere' },
    ]);
  });
});
