import { mockCredentials } from '@backstage/backend-test-utils';
import {
  notCovered,
  PlanChangedError,
} from 'backstage-plugin-reconciliation-health-common';
import { clusterHealth, refusal, stepOf } from '../__testUtils__/fixtures';
import { createDecommissionAction } from '../actions/createDecommissionAction';
import { createExecuteAction } from '../actions/createExecuteAction';
import { createFinalizeAction } from '../actions/createFinalizeAction';
import { createPlanAction } from '../actions/createPlanAction';

const typed = { entityRef: 'shop', confirmation: 'typed-name' };
const east = clusterHealth();
const west = clusterHealth({ name: 'west' });
const elsewhere = clusterHealth({ name: 'north', objectCount: 0 });

/** A backend with several clusters, which the lab cannot be. An operation has its plan's id. */
function backend({
  clusters = [west, elsewhere, east],
  history = [],
  plan = () => ({}),
  operation = () => ({}),
} = {}) {
  const calls = [];
  const client = {
    calls,
    getEntityHealth: async () => ({ clusters, selection: {} }),
    listOperations: async () => ({ items: history }),
    createPlan: jest.fn(async request => {
      const id = `${request.cluster}${request.options?.unregister ? '+' : ''}`;
      calls.push(`plan ${id}`);
      return {
        ...request,
        id,
        confirmation: 'typed-name',
        ...{ blockers: [], warnings: [], steps: [], removes: [], volumes: [] },
        unknownEffects: [],
        ...plan(id, calls),
      };
    }),
    startOperation: jest.fn(async ({ planId }) => {
      calls.push(`start ${planId}`);
      return { id: planId };
    }),
    getOperation: jest.fn(async id => {
      if (!calls.includes(`read ${id}`)) calls.push(`read ${id}`);
      return {
        ...{ id, cluster: id, action: 'decommission', state: 'succeeded' },
        ...{ steps: [], findings: [], removes: [], volumes: [], warnings: [] },
        ...operation(id),
      };
    }),
    cancelOperation: async id => calls.push(`cancel ${id}`),
  };
  return client;
}

const decommission = (client, context?) =>
  stepOf(createDecommissionAction, client, context);
const finalize = (client, context?) =>
  stepOf(createFinalizeAction, client, context);
const only = (verb, { calls }) => calls.filter(call => call.startsWith(verb));
const running = () => ({ state: 'running' });

it('does not skip a missing cluster, and names it when given another', async () => {
  const north = {
    ...elsewhere,
    stale: true,
    missing: true,
    error: 'Exclude it.',
  };
  const client = backend({
    clusters: [east, north],
    operation: () => ({ warnings: [notCovered('north', 'is missing.')] }),
  });
  await expect(decommission(client).run(typed)).rejects.toThrow(
    'Cluster north is missing. Exclude it.',
  );
  expect(client.calls).toEqual([]);

  const step = decommission(client);
  await step.run({ ...typed, cluster: 'east' });
  expect(step.output.result).toMatch(
    /^The component is deleted in `east`, but may live on elsewhere/,
  );
  expect(step.output.leftToDo).toEqual(['Cluster `north` is missing.']);
});

it('does not warn of a missing cluster in which it has acted too', async () => {
  const warnings = [notCovered('west', 'is missing.')];
  const step = decommission(
    backend({ operation: id => (id === 'east' ? { warnings } : {}) }),
  );
  await step.run(typed);
  expect(step.output.result).toBe('The component is deleted.');
});

describe('on a hub and its spoke', () => {
  const root = { group: 'argoproj.io', kind: 'Application', name: 'shop' };
  const web = { group: 'apps', kind: 'Deployment', name: 'web' };
  const extra = { ...web, name: 'by-hand' };
  /** `west` is the hub. Each plan names the other cluster's objects with their cluster. */
  const planOf = (own, { onHub = [], onSpoke = [] } = {}) => {
    const at = cluster => ref => cluster === own ? ref : { ...ref, cluster };
    const removes = [
      ...onHub.map(at('west')),
      ...[web, ...onSpoke].map(at('east')),
    ];
    return {
      otherClusters: [own === 'west' ? 'east' : 'west'],
      component: { roots: [at('west')(root)] },
      removes,
      steps: removes.map(ref => ({ verb: 'delete', ref, why: 'Delete it.' })),
    };
  };
  const backendWith = (more = {}) =>
    backend({
      plan: id => {
        const cluster = id.replace('+', '');
        return { ...planOf(cluster, more[cluster]), ...more[cluster]?.rest };
      },
    });
  const nothingHere = {
    ...{ component: undefined, removes: [], steps: [], otherClusters: [] },
    blockers: [{ code: 'not-applicable', message: 'No object.' }],
  };

  it.each([
    ['both do the same', {}, 'west'],
    ['the hub’s does more', { west: { onHub: [extra] } }, 'west'],
    ['the spoke’s does more', { east: { onSpoke: [extra] } }, 'east'],
    ['the spoke’s finds nothing', { east: { rest: nothingHere } }, 'west'],
  ])('runs one plan where %s', async (_, more, cluster) => {
    const client = backendWith(more);
    await decommission(client).run(typed);
    expect(only('start', client)).toEqual([`start ${cluster}`]);
  });

  it.each([
    [
      { west: { onHub: [extra] }, east: { onSpoke: [extra] } },
      'share some objects',
    ],
    [
      {
        east: {
          rest: {
            steps: [],
            blockers: [{ code: 'protected', message: 'No.' }],
          },
        },
      },
      '[east] No.',
    ],
  ])('starts nothing with %j', async (more, message) => {
    const client = backendWith(more);
    await expect(decommission(client).run(typed)).rejects.toThrow(message);
    expect(only('start', client)).toEqual([]);
  });

  it('logs the cluster of each step, and unregisters with the one finalize', async () => {
    const client = backendWith();
    const step = finalize(client);
    await step.run({ ...typed, unregister: true });
    expect(only('start', client)).toEqual(['start west+']);
    expect(step.log()).toContain('1. [east] Delete it.');
  });

  it('does not finalize on the spoke what was finalized from the hub', async () => {
    const done = {
      cluster: 'west',
      otherClusters: ['east'],
      state: 'succeeded',
    };
    const history = [
      { ...done, action: 'finalize' },
      {
        ...done,
        action: 'decommission',
        cluster: 'east',
        otherClusters: ['west'],
      },
    ];
    const client = backend({ clusters: [elsewhere], history });
    await expect(finalize(client).run(typed)).rejects.toThrow(
      'No cluster holds',
    );
  });
});

describe('in several clusters', () => {
  it('plans in all, then decommissions all at once, as the user', async () => {
    const client = backend();
    const step = decommission(client);
    await step.run(typed);
    expect(client.calls.join()).toBe(
      'plan east,plan west,start east,start west,read east,read west',
    );
    expect(step.output.operationIds).toEqual(['east', 'west']);
    expect(client.startOperation).toHaveBeenCalledWith(expect.anything(), {
      token: mockCredentials.service.token({
        onBehalfOf: mockCredentials.user(),
        targetPluginId: 'reconciliation-health',
      }),
    });
  });

  it('keeps to one that is named', async () => {
    const client = backend();
    await decommission(client).run({ ...typed, cluster: 'west' });
    expect(only('start', client)).toEqual(['start west']);
  });

  it.each([
    [
      { blockers: [{ message: 'It is protected.' }] },
      '[west] It is protected.',
    ],
    [{ unknownEffects: [{ name: 'CronJob/a/b' }] }, '`CronJob/a/b`'],
    [{ confirmation: 'another' }, 'The confirmation is wrong'],
  ])('starts none if the last plan has %j', async (rest, message) => {
    const client = backend({ plan: id => (id === 'west' ? rest : {}) });
    await expect(decommission(client).run(typed)).rejects.toThrow(message);
    expect(only('start', client)).toEqual([]);
  });

  it.each([{ stale: true }, { notChecked: [{ kind: 'Pod', needed: true }] }])(
    'does not pass over a cluster with %j',
    async doubt => {
      const client = backend({ clusters: [east, { ...elsewhere, ...doubt }] });
      await expect(decommission(client).run(typed)).rejects.toThrow(
        /Cannot tell which clusters.*north/,
      );
    },
  );

  it('asks which one is meant for another action', async () => {
    const step = stepOf(createExecuteAction, backend());
    await expect(step.run({ ...typed, action: 'purge-job' })).rejects.toThrow(
      'is in the clusters east, west',
    );
  });

  it('does not confirm a changed plan, and calls the others off', async () => {
    const client = backend({ operation: running });
    client.startOperation
      .mockResolvedValueOnce({ id: 'east' })
      .mockRejectedValueOnce(
        new PlanChangedError(await client.createPlan({ cluster: 'west' })),
      );
    await expect(decommission(client).run(typed)).rejects.toThrow(
      'west has changed',
    );
    expect(client.startOperation).toHaveBeenCalledTimes(2);
    expect(only('cancel', client)).toEqual(['cancel east']);
  });

  it('finalizes where only the history shows a decommission', async () => {
    const history = [
      { action: 'finalize', cluster: 'east', state: 'succeeded' },
      { action: 'decommission', cluster: 'east', state: 'succeeded' },
      { action: 'decommission', cluster: 'north', state: 'succeeded' },
    ];
    const client = backend({ clusters: [elsewhere], history });
    await finalize(client).run(typed);
    expect(only('start', client)).toEqual(['start north']);
  });

  it('unregisters with the last, once the others are seen to be done', async () => {
    const early = {
      blockers: [{ code: 'in-other-cluster', message: 'Early' }],
    };
    const client = backend({
      plan: (id, calls) =>
        id === 'west+' && only('plan west+', { calls }).length < 3 ? early : {},
    });
    await finalize(client).run({ ...typed, unregister: true });
    expect(client.calls.slice(1).join()).toBe(
      'plan east,plan west,start east,read east,plan west+,plan west+,start west+,read west+',
    );
  });

  it.each([
    [{ operation: () => ({ state: 'failed', outcome: 'Stuck.' }) }, 'Stuck.'],
    [
      { plan: id => (id === 'west+' ? { removes: [{ name: 'new' }] } : {}) },
      'west has changed',
    ],
  ])('does not unregister after a surprise (%#)', async (options, message) => {
    const client = backend(options);
    await expect(
      finalize(client).run({ ...typed, unregister: true }),
    ).rejects.toThrow(message);
    expect(only('start', client)).toEqual(['start east']);
  });

  it('goes on to the next step once every cluster waits for Git', async () => {
    let reads = 0;
    const client = backend({
      operation: id => {
        const state = id === 'west' && ++reads < 3 ? 'pending' : 'running';
        const steps = [{ phase: 'git', state, why: `Remove it in ${id}.` }];
        return { state: 'running', steps };
      },
    });
    const step = decommission(client);
    await step.run({ ...typed, until: 'waiting-for-git' });
    expect(step.output).toMatchObject({
      waitingForGit: true,
      gitChanges: ['Remove it in east.', 'Remove it in west.'],
    });
  });

  it('cancels them all with the task', async () => {
    const task = new AbortController();
    const client = backend({ operation: () => task.abort() ?? running() });
    await expect(
      decommission(client, { signal: task.signal }).run(typed),
    ).rejects.toThrow('The task was cancelled');
    expect(only('cancel', client)).toEqual(['cancel east', 'cancel west']);
  });
});

describe('where checked plans do not last', () => {
  /** Like the backend, it keeps a user's 25 newest plans for 10 minutes. Each operation takes 11. */
  function forgetful({ clusters = [east, west], plan = () => ({}) } = {}) {
    const made = [];
    let minutes = 0;
    const client = backend({
      clusters,
      plan(name) {
        const id = `${name} ${made.length}`;
        const isFirst = !made.some(one => one.name === name);
        made.push({ id, name, minutes });
        return { id, ...plan(name, isFirst) };
      },
      operation: () => void (minutes += 11),
    });
    client.startOperation.mockImplementation(async ({ planId }) => {
      const open = made.slice(-25).find(({ id }) => id === planId);
      if (!open) throw await refusal(404, 'You have no open plan.');
      if (minutes > open.minutes + 10) throw await refusal(410, 'Expired.');
      client.calls.push(`start ${open.name}`);
      return { id: open.name };
    });
    return client;
  }
  const many = Array.from({ length: 30 }, (_, at) =>
    clusterHealth({ name: `c${at + 10}` }),
  );

  it('finalizes a cluster whose plan expired while it waited its turn', async () => {
    const client = forgetful({ clusters: [east, west, many[0]] });
    await finalize(client).run({ ...typed, unregister: true });
    expect(only('start', client)).toEqual([
      'start c10',
      'start east',
      'start west+',
    ]);
  });

  it('decommissions in more clusters than a user has open plans', async () => {
    const client = forgetful({ clusters: many });
    await decommission(client).run(typed);
    expect(only('start', client)).toEqual(
      many.map(({ name }) => `start ${name}`),
    );
  });

  it('still starts none if the last of them is blocked', async () => {
    const blockers = [{ message: 'It is protected.' }];
    const client = forgetful({
      clusters: many,
      plan: name => (name === 'c39' ? { blockers } : {}),
    });
    await expect(decommission(client).run(typed)).rejects.toThrow('protected');
    expect(client.startOperation).not.toHaveBeenCalled();
  });

  const ref = { kind: 'CronJob', name: 'teardown' };
  const teardown = generation => ({
    steps: [{ verb: 'create', ref, teardown: { template: ref, generation } }],
  });
  it.each([
    [{ removes: [{ name: 'new' }] }],
    [{ volumes: [{ volume: { name: 'new' }, fate: 'destroyed' }] }],
    [teardown(2)],
    [{ unknownEffects: [{ name: 'Job/hook' }] }],
    [{ blockers: [{ message: 'It is protected.' }] }],
  ])('does not run a new plan that has gained %j', async change => {
    const client = forgetful({
      plan: (_, isFirst) => ({ ...teardown(1), ...(!isFirst && change) }),
    });
    await expect(
      finalize(client).run({ ...typed, acknowledged: ['Job/hook'] }),
    ).rejects.toThrow('west has changed');
    expect(only('start', client)).toEqual(['start east']);
  });

  it('starts nothing twice when the task is resumed', async () => {
    const checkpoints = new Map();
    const client = forgetful();
    await finalize(client, { checkpoints }).run(typed);
    await finalize(client, { checkpoints }).run(typed);
    expect(only('start', client)).toEqual(['start east', 'start west']);
  });

  it('gives up where a plan that was just made is refused too', async () => {
    const client = forgetful();
    client.startOperation.mockImplementation(async () => {
      throw await refusal(410, 'Expired.');
    });
    await expect(finalize(client).run(typed)).rejects.toThrow('Expired.');
    expect(only('plan', client)).toEqual([
      'plan east',
      'plan west',
      'plan east',
    ]);
  });
});

it('starts nothing twice when a task is resumed after its sign-in expired', async () => {
  const checkpoints = new Map();
  const client = backend({ clusters: [east] });
  client.getOperation.mockRejectedValueOnce(await refusal(401, 'Expired'));
  await expect(
    decommission(client, { checkpoints }).run(typed),
  ).rejects.toThrow('An operation that was started goes on');
  await decommission(client, { checkpoints }).run(typed);
  expect(client.calls).toEqual(['plan east', 'start east', 'read east']);

  // The next iteration of an `each`.
  await decommission(client, { checkpoints }).run({
    ...typed,
    cluster: 'west',
  });
  expect(only('start', client)).toEqual(['start east', 'start west']);
});

it('confirms the same plan again when the answer was lost', async () => {
  const client = backend({ clusters: [east] });
  client.startOperation.mockRejectedValueOnce(await refusal(503, 'Away'));
  await decommission(client).run(typed);
  expect(client.calls).toEqual(['plan east', 'start east', 'read east']);
});

it('lets a dry run finalize what it has not decommissioned', async () => {
  const client = backend({
    plan: () => ({ blockers: [{ code: 'not-deleted', message: 'Not yet.' }] }),
  });
  const step = finalize(client, { isDryRun: true });
  await step.run(typed);
  expect(step.log()).toContain('Not yet.');
  expect(client.calls).toEqual(['plan east', 'plan west']);
});

it('gives a plan without its confirmation or id', async () => {
  const client = backend({
    plan: () => ({ id: 'plan-id', unknownEffects: [{ name: 'Job/hook' }] }),
  });
  const step = stepOf(createPlanAction, client);
  await step.run({ action: 'decommission', entityRef: 'shop' });
  expect(step.output).toMatchObject({
    clusters: ['east', 'west'],
    blocked: false,
    unknownEffects: ['Job/hook'],
  });
  expect(JSON.stringify([step.output, step.log()])).not.toMatch(
    /typed-name|plan-id/,
  );
});

it('keeps a cluster’s words from becoming an image on the task page', async () => {
  const outcome = 'It said:\n\n![x](https://example.com/x.png)';
  const client = backend({ operation: () => ({ state: 'failed', outcome }) });
  await expect(decommission(client).run(typed)).rejects.toThrow(
    'It said: ![x] (https://example.com/x.png)',
  );
});

describe('the result of a step', () => {
  const volume = { kind: 'PersistentVolume', name: 'pv-1' };
  const claim = {
    kind: 'PersistentVolumeClaim',
    namespace: 'shop',
    name: 'data',
  };
  const resultOf = async (stepFor, operation, input = {}) => {
    const step = stepFor(backend({ operation: () => operation }));
    await step.run({ ...typed, ...input });
    return step.output;
  };

  it('names what went and where the data is, and links to a page that outlives the entity', async () => {
    const output = await resultOf(decommission, {
      removes: [claim, { kind: 'ConfigMap', name: '`[x](y)' }],
      volumes: [
        { volume, claim, mustRetain: true, size: '1Gi', secrets: ['key'] },
      ],
    });
    expect(output).toMatchObject({
      deleted: true,
      operationUrl: '/retained-data?operation=east%2Cwest',
      leftToDo: ['Purge the retained data once nobody needs it.'],
    });
    expect(output.result).toContain(
      '`PersistentVolumeClaim/shop/data`, `ConfigMap/ [x](y)`',
    );
    expect(output.result).toContain(
      'The data of `shop/data` (`1Gi`) is retained on `pv-1`, with the Secrets `key`.',
    );
  });

  it('ends once a trial has begun, and does not say that anything went', async () => {
    const output = await resultOf(
      decommission,
      {
        state: 'running',
        removes: [claim],
        trial: { endsAt: '2030-01-01T00:00:00Z' },
      },
      { trialSeconds: 60 },
    );
    expect(output).toMatchObject({
      deleted: false,
      removed: [],
      result: expect.stringMatching(
        /^The component is switched off for a trial/,
      ),
    });
  });

  it('says where to remove an entity that its location brings back', async () => {
    const output = await resultOf(finalize, {
      action: 'finalize',
      outcome: 'Finalized.',
      volumes: [{ volume, origin: 'shop/data' }],
      entityReturnsFrom: 'url:https://git.test/all.yaml',
    });
    expect(output.leftToDo).toEqual([
      'Remove the entity from `url:https://git.test/all.yaml`, or the catalog will list it again.',
    ]);
  });
});
