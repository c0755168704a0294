import { clusterHealth, finding, stepOf } from '../__testUtils__/fixtures';
import { createWaitAction } from '../actions/createWaitAction';

const deleted = { deletion: { phase: 'deleted' }, health: 'unknown' };
const nothing = { objectCount: 0, health: 'unknown' };
const deleting = {
  health: 'deleting',
  deletion: { phase: 'deleting', counts: { gone: 1, total: 3 } },
};
const succeeded = {
  action: 'decommission',
  cluster: 'east',
  state: 'succeeded',
};

function move(at, from, to) {
  const state = {
    minReplicas: 1,
    maxReplicas: 9,
    metrics: [{ name: 'cpu', current: '85%', target: '60%' }],
    conditions: [{ type: 'AbleToScale', status: 'True' }],
  };
  return { at, from, to, by: 'autoscaler', state };
}

/** One reading for each poll, a minute apart. The last one repeats, and the wait times out after a few more. */
function waitThrough(readings, input, { history = [], operation } = {}) {
  let poll = -1;
  const current = () => readings[Math.min(poll, readings.length - 1)];
  jest
    .spyOn(Date, 'now')
    .mockImplementation(() => (poll > readings.length + 1 ? Infinity : 0));
  const step = stepOf(createWaitAction, {
    async getEntityHealth() {
      poll++;
      const { findings = [], others = [], elsewhere, ...rest } = current();
      const observedAt = new Date(poll * 60_000).toISOString();
      const clusters = [rest, ...others].map(one =>
        clusterHealth({ observedAt, ...one }),
      );
      return {
        clusters,
        elsewhere,
        findings,
        selection: { state: 'selected' },
      };
    },
    getEntityAutoscalers: async () => ({
      items: [
        {
          cluster: 'east',
          ref: { kind: 'HorizontalPodAutoscaler', name: 'web' },
          history: readings.slice(0, poll + 1).flatMap(one => one.moves ?? []),
        },
      ],
    }),
    listOperations: async () => ({ items: history }),
    getOperation: async () => ({ steps: [], findings: [], ...operation(poll) }),
  });
  const end = error => ({ poll, error: error?.message, log: step.log() });
  return step.run({ entityRef: 'shop', ...input }).then(end, end);
}

afterEach(() => jest.restoreAllMocks());

describe('healthy', () => {
  const until = 'healthy';
  const stableFor = { minutes: 3 };

  it('ignores the reading from before the wait, good or bad', async () => {
    const failed = { health: 'degraded', findings: [finding('job.failed')] };
    expect(await waitThrough([failed, {}], { until })).toMatchObject({
      poll: 1,
      error: undefined,
    });
    expect((await waitThrough([{}, failed], { until })).error).toContain(
      'will not become healthy',
    );
  });

  it.each([
    { stale: true },
    { health: 'unknown' },
    { health: 'suspended' },
    nothing,
    { observedAt: '2026-01-01T00:00:00Z' },
    { others: [{ name: 'west', ...nothing, stale: true }] },
    { others: [{ name: 'west', health: 'degraded' }] },
    { health: 'degraded', findings: [finding('pod.crash-loop')] },
  ])('times out on %j', async reading => {
    expect((await waitThrough([reading], { until })).error).toContain(
      'Timed out',
    );
  });

  it('looks only at a cluster that is named', async () => {
    const reading = { others: [{ name: 'west', stale: true }] };
    const { error } = await waitThrough([reading], { until, cluster: 'east' });
    expect(error).toBeUndefined();
  });

  it('fails at once at a dead end, with the findings and no log line', async () => {
    const evidence = [
      { label: 'Flux', text: 'Stalled' },
      { label: 'Log', text: 'private line', restrictedTo: {} },
    ];
    const findings = [finding('helm-release.retries-exhausted', { evidence })];
    const { poll, log } = await waitThrough(
      [{ health: 'degraded', findings }],
      {
        until,
      },
    );
    expect(poll).toBe(1);
    expect(log).toMatch(/helm-release.retries-exhausted.*\n {2}Flux: Stalled/);
    expect(log).not.toContain('private line');
  });

  const up = { moves: [move('a', 3, 4)] };
  it.each([
    ['nothing happens', [{}, {}, {}], 4],
    ['it moved before the wait', [{ moves: [move('a', 9, 1)] }, {}, {}], 4],
    ['N becomes N+1', [{}, {}, up, {}], 4],
    ['that pod starts', [{}, {}, { ...up, health: 'progressing' }, {}], 4],
    ['it is briefly stale', [{}, {}, { stale: true }, {}], 6],
    ['a rollout starts', [{}, {}, { health: 'progressing' }, {}], 6],
    ['N becomes N+2', [{}, {}, { moves: [move('a', 3, 5)] }, {}], 5],
    ['N becomes N-1', [{}, {}, { moves: [move('a', 3, 2)] }, {}], 5],
    ['it steps twice', [{}, {}, up, { moves: [move('b', 4, 5)] }, {}], 6],
  ])('is stable for three minutes if %s', async (_, readings, poll) => {
    expect(await waitThrough(readings, { until, stableFor })).toMatchObject({
      poll,
      error: undefined,
    });
  });

  it('prints the autoscaler’s state when replicas moved', async () => {
    const { error, log } = await waitThrough(
      [{}, {}, up, { moves: [move('b', 4, 3)] }],
      { until, stableFor: { minutes: 9 } },
    );
    expect(error).toContain('stable for 180 of 540 seconds');
    expect(log).toMatch(/from 4 to 3.*\n.*max 9.*\n {2}cpu: 85%, target 60%/);
  });
});

describe('deleted', () => {
  const until = 'deleted';

  it.each([
    [[deleting, deleting, deleted], []],
    [[nothing], [succeeded]],
    [[{ ...deleted, others: [{ name: 'west', ...nothing }] }], []],
  ])('is reached by %j', async (readings, history) => {
    const { error } = await waitThrough(readings, { until }, { history });
    expect(error).toBeUndefined();
  });

  it.each([
    [nothing, []],
    [{}, [succeeded]],
    [deleting, [succeeded]],
    [{ ...deleted, stale: true }, [succeeded]],
    [{ ...nothing, notChecked: [{ kind: 'Pod', needed: true }] }, [succeeded]],
    [{ ...deleted, others: [{ name: 'west' }] }, [succeeded]],
  ])('is not taken from %j', async (reading, history) => {
    const { error } = await waitThrough([reading], { until }, { history });
    expect(error).toContain('Timed out');
  });

  it('fails as soon as the running decommission does', async () => {
    const running = { ...succeeded, id: 'one', state: 'running' };
    const failed = { ...running, state: 'failed', outcome: 'It came back.' };
    expect(
      await waitThrough(
        [deleted, deleted],
        { until },
        {
          history: [running],
          operation: poll => (poll < 1 ? running : failed),
        },
      ),
    ).toMatchObject({ poll: 2, error: expect.stringContaining('came back') });
  });
});

it('refuses a timeout that could never be met', async () => {
  const { error } = await waitThrough([{}], {
    until: 'healthy',
    stableFor: { minutes: 5 },
    timeout: { minutes: 5 },
  });
  expect(error).toContain('longer than stableFor');
});

it('takes nothing for deleted while a cluster is missing, and names objects outside its clusters', async () => {
  const until = 'deleted';
  const others = [{ name: 'west', ...nothing, stale: true, missing: true }];
  expect(
    (await waitThrough([{ ...deleted, others }], { until })).error,
  ).toContain('Cluster west is missing');
  const elsewhere = [{ cluster: 'west', objectCount: 1 }];
  expect(
    await waitThrough([{ ...deleted, elsewhere }], { until }),
  ).toMatchObject({
    error: undefined,
    log: expect.stringContaining('Cluster `west` has 1 object that matches'),
  });
});
