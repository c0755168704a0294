import {
  addTopologyLabels,
  chartsUrl,
  deployment,
  helmRelease,
  kinds,
  missingImageMarker,
  podScript,
  waitForCondition,
} from 'reconciliation-health-lab';
import {
  finishedJob,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import { decisions } from '../__testUtils__/permissionFeatures';
import { teardown } from '../operations/__testUtils__/applications';
import { WatchedLab } from './__testUtils__/WatchedLab';

jest.setTimeout(600_000);

const MINUTE = 60_000;
const chartUsers = ['mail', 'search', 'queue', 'cache'];
const ofTeamA = [
  ...['unpulled', 'crashing', 'rerun', 'torn-down', 'given-up', 'stranded'],
  ...chartUsers,
];
const ofTeamB = ['shop', 'basket'];
const release = {
  ...kinds.helmRelease,
  namespace: 'stuck-release',
  name: 'storage-driver',
};

const rig = new WatchedLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['argo', 'metrics', 'platform'] });
  lab = rig.lab;
  await lab.apply([...ofTeamA, ...ofTeamB].map(name => ownedNamespace(name)));
  await rig.watch({
    'stuck-release': 'team-a',
    ...Object.fromEntries(ofTeamA.map(name => [name, 'team-a'])),
    ...Object.fromEntries(ofTeamB.map(name => [name, 'team-b'])),
  });
});

afterAll(() => rig.stop());

const podsIn = namespace => lab.list({ ...kinds.pod, namespace });
const unpullable = (name, pod = {}) =>
  deployment(name, 'web', {
    container: { image: `registry.example.com/${missingImageMarker}:1` },
    pod,
  });
const typesOf = ({ id }) =>
  rig.events
    .filter(({ incident }) => incident?.id === id)
    .map(({ type }) => type)
    .filter(type => type !== 'incident.updated');
const outcomesOf = ({ operations }) =>
  operations.map(({ action, state }) => `${action} ${state}`);

/** The incident is still the component's only one, open, with its start, and nobody has heard of an end. */
async function expectUnchanged(name, { id, since }) {
  await rig.outlastSettling();
  const incidents = await rig.incidentsOf(name);
  expect(incidents).toMatchObject([{ id, since, state: 'open' }]);
  expect(rig.toldOf({ id }).filter(word => word !== 'Now critical')).toEqual([
    'Opened',
  ]);
  expect(typesOf({ id })).toEqual(['incident.opened']);
  return incidents[0];
}

describe('an incident', () => {
  // First, since a source must have failed for three minutes.
  it.concurrent(
    'of a broken HelmRepository is one cause, which names all who use it',
    async () => {
      const source = {
        ...kinds.helmRepository,
        namespace: 'shared',
        name: 'charts',
      };
      const sourceRef = targetOf(source);

      await lab.apply([
        { ...kinds.namespace, metadata: { name: 'shared' } },
        {
          ...kinds.helmRepository,
          metadata: { namespace: 'shared', name: 'charts' },
          spec: { interval: '10m', url: chartsUrl },
        },
        ...chartUsers.map(namespace =>
          helmRelease({ namespace, name: 'web' }, 'objects', {
            chart: { spec: { chart: 'objects', sourceRef } },
            values: { objects: [deployment(namespace, 'web')] },
          }),
        ),
      ]);
      for (const namespace of chartUsers)
        await waitForCondition(
          lab,
          { ...release, namespace, name: 'web' },
          'Ready',
        );

      await lab.patch(source, {
        spec: { url: 'https://charts.example.invalid' },
      });
      await rig.eventually('one row for the four', async () => {
        const { items } = await rig.json('/causes?code=source.failed');
        expect(
          items.map(({ entities }) =>
            entities.map(one => one.entityRef).sort(),
          ),
        ).toEqual([chartUsers.map(name => `component:default/${name}`).sort()]);
        return true;
      });
      const incident = await rig.onlyIncident('mail', {
        code: 'source.failed',
      });
      await rig.untilTold(incident, ['Opened']);
    },
  );

  it.concurrent('outlives a pod that cannot pull its image', async () => {
    const name = 'unpulled';
    await lab.apply(unpullable(name));
    const incident = await rig.onlyIncident(name, { code: 'pod.image-pull' });
    await rig.untilTold(incident, ['Opened']);
    expect(
      rig.notifications.find(one => one.metadata?.incidentId === incident.id),
    ).toMatchObject({ severity: 'critical' });

    const [{ metadata }] = await podsIn(name);
    await lab.delete({ ...kinds.pod, ...metadata });
    await rig.eventually('a finding on the next pod', async () => {
      const { findings } = await rig.backend.health(name);
      return findings.some(({ chain }) =>
        chain.some(one => one.kind === 'Pod' && one.name !== metadata.name),
      );
    });
    await expectUnchanged(name, incident);
    const [{ since }] = (await rig.backend.health(name)).findings;
    expect(Date.parse(since)).toBe(Date.parse(incident.since));

    await lab.apply(deployment(name, 'web'));
    await rig.untilTold(incident, ['Opened', 'Resolved']);
    await rig.onlyIncident(name, { state: 'resolved', ending: 'recovered' });
  });

  it.concurrent(
    'keeps its start while a container crashes every 20 seconds',
    async () => {
      const name = 'crashing';
      const annotations = podScript({ 'exit-code': 1, 'run-seconds': 20 });
      const [{ metadata }] = await lab.apply([
        deployment(name, 'web', { annotations }),
      ]);
      const restarts = async () =>
        (await podsIn(name))[0].status.containerStatuses[0].restartCount;
      const incident = await rig.onlyIncident(name, { state: 'open' });
      const enough = (await restarts()) + 2;
      const starts = new Set();
      await rig.eventually('two more crashes', async () => {
        for (const { since } of (await rig.backend.health(name)).findings)
          starts.add(Date.parse(since));
        return (await restarts()) >= enough;
      });

      await expectUnchanged(name, incident);
      expect([...starts]).toEqual([Date.parse(incident.since)]);
      expect(Date.parse(incident.since)).toBeGreaterThanOrEqual(
        Date.parse(metadata.creationTimestamp),
      );
    },
  );

  it.concurrent(
    'holds a rerun that fails again as a failed operation',
    async () => {
      const name = 'rerun';
      const script = { 'exit-code': 1, 'run-seconds': 8 };
      const job = await finishedJob(lab, name, 'import', { script });
      const incident = await rig.onlyIncident(name, { code: 'job.failed' });
      await rig.untilTold(incident, ['Opened']);

      const { id } = await rig.endsAs(
        'failed',
        rig.start(name, 'rerun-job', targetOf(job)),
      );
      expect(outcomesOf(await expectUnchanged(name, incident))).toEqual([
        'rerun-job failed',
      ]);
      expect(rig.events.filter(one => one.operation?.id === id)).toMatchObject([
        { type: 'operation.ended', operation: { state: 'failed' } },
      ]);
    },
  );

  it.concurrent.each([
    ['torn-down', 2, 'succeeded', 'recovered', 'Resolved'],
    ['given-up', 3, 'failed', 'given-up', 'Given up'],
  ])(
    'of a teardown stays open between attempts, until it is %s',
    async (name, failures, outcome, ending, word) => {
      const label = `example.com/${name}`;
      await lab.apply(
        teardown(name, {
          'exit-code': 3,
          'run-seconds': 2,
          'needs-node-label': label,
        }),
      );
      let attempts = 0;
      rig.before('POST', `/${name}/jobs`, async ({ path }) => {
        if (path.includes('dryRun') || attempts++ < failures) return;
        for (const { metadata } of await lab.list(kinds.node))
          await lab.patch(
            { ...kinds.node, name: metadata.name },
            { metadata: { labels: { [label]: 'yes' } } },
          );
      });

      // A failed Job is purged at once, and on a busy machine no scan might see it.
      rig.before('DELETE', `/${name}/jobs/`, async () => {
        await rig.onlyIncident(name, {});
      });

      await rig.endsAs(outcome, rig.start(name, 'decommission'));
      const incident = await rig.onlyIncident(name, { ending });
      await rig.untilTold(incident, ['Opened', word]);
      expect(outcomesOf(incident)).toEqual([`decommission ${outcome}`]);
    },
  );

  it.concurrent(
    'holds a failed retry and a failed uninstall of a release whose nodes are unfixed',
    async () => {
      const name = 'stuck-release';
      await lab.runScenario(name);
      const incident = await rig.onlyIncident(name, { state: 'open' });
      for (const action of ['retry-release', 'uninstall-release'])
        await rig.endsAs('failed', rig.start(name, action, targetOf(release)));

      expect(outcomesOf(await expectUnchanged(name, incident))).toEqual([
        'retry-release failed',
        'uninstall-release failed',
      ]);
      const { items } = await rig.json(
        `/entities/component/default/${name}/history`,
      );
      expect(items.filter(one => one.resolvedAt || one.recurrences)).toEqual(
        [],
      );
    },
  );
});

// Last, since the node carries pods of all the others.
describe('a dead node', () => {
  const node = { ...kinds.node, name: 'lab-node-3' };
  const onNode = { nodeName: node.name };
  const ofRelease = /stuck-release|storage-driver|topology|Helm/i;
  let stranded;
  let ofNode;

  const setReady = (status, since) =>
    lab.patch(
      node,
      {
        status: {
          conditions: [
            {
              type: 'Ready',
              status,
              lastTransitionTime: new Date(since).toISOString(),
            },
          ],
        },
      },
      'status',
    );

  beforeAll(async () => {
    await lab.apply([
      unpullable('stranded', onNode),
      deployment('shop', 'web', { pod: onNode }),
    ]);
    stranded = await rig.onlyIncident('stranded', { code: 'pod.image-pull' });
    await rig.untilTold(stranded, ['Opened']);
    await rig.backend.healthOnce('shop', ({ health }) => health === 'healthy');
    await setReady('Unknown', Date.now() - 6 * MINUTE);
    ofNode = await rig.onlyIncident('shop', { code: 'node.not-ready' });
    await rig.untilTold(ofNode, ['Opened'], 'team-b');
  });

  it('is one cause, and the stuck release on it keeps its own', async () => {
    const { items } = await rig.json('/causes');
    const rowsOf = pattern =>
      items.filter(
        ({ code, severity }) => pattern.test(code) && severity !== 'info',
      );
    expect(rowsOf(/^node/)).toMatchObject([
      { code: 'node.not-ready', summary: expect.not.stringMatching(ofRelease) },
    ]);
    expect(rowsOf(/^helm-release/)).toMatchObject([
      { entities: [{ entityRef: 'component:default/stuck-release' }] },
    ]);
  });

  it('goes on the incident that a pod on it had, and moves no start', async () => {
    expect(
      (await expectUnchanged('stranded', stranded)).explanations,
    ).toMatchObject([{ code: 'pod.image-pull' }, { code: 'node.not-ready' }]);
  });

  it('tells nothing of the release to a team that may not read it', async () => {
    decisions['user:default/outsider'] = decisions['user:default/shop-only'];
    const paths = [
      ...['health', 'history'].map(
        route => `/entities/component/default/shop/${route}`,
      ),
      ...['/overview', '/overview/export', '/overview/facets', '/causes'],
      ...['/incidents', '/incidents/teams', `/incidents/${ofNode.id}`],
    ];
    const answers = await Promise.all(
      paths.map(path => rig.text(path, 'outsider')),
    );
    const mail = rig.notifications.filter(({ to }) => to.endsWith('team-b'));

    expect(answers[0]).toContain('lab-node-3');
    expect(
      [...answers, JSON.stringify(mail)].filter(text => ofRelease.test(text)),
    ).toEqual([]);
    expect(await rig.text('/overview/export')).toMatch(ofRelease);
  });

  it('spreads to another of the team’s components with one update', async () => {
    await lab.apply(deployment('basket', 'web', { pod: onNode }));
    await rig.untilTold(ofNode, ['Opened', 'Spreading'], 'team-b');
    expect(
      rig.notifications.findLast(({ to }) => to.endsWith('team-b')).description,
    ).toBe('It now also affects basket in cluster lab.');
  });

  it('is resolved once when it is back, as is the release once its nodes are fixed', async () => {
    await setReady('True', Date.now());
    await rig.untilTold(ofNode, ['Opened', 'Spreading', 'Resolved'], 'team-b');

    await addTopologyLabels(lab);
    await rig.endsAs(
      'succeeded',
      rig.start('stuck-release', 'uninstall-release', targetOf(release)),
    );
    const incident = await rig.onlyIncident('stuck-release', {
      state: 'resolved',
    });
    await rig.eventually(
      'the end to be published',
      async () => typesOf(incident).length > 1,
    );
    expect(typesOf(incident)).toEqual(['incident.opened', 'incident.resolved']);
    await expectUnchanged('stranded', stranded);
  });
});
