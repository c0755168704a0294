import { createBackendModule } from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { planChecksExtensionPoint } from 'backstage-plugin-reconciliation-health-node/checks';
import {
  deployment,
  kinds,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { ID } from '../__testUtils__/fixtures';
import {
  annotate,
  claim,
  mounting,
  ownedNamespace,
  OWNERS,
  targetOf,
} from '../__testUtils__/labObjects';
import { decisions } from '../__testUtils__/permissionFeatures';
import { assertAsSpecified } from '../__testUtils__/startBackend';
import { codesOf, kept, PATIENCE_MS } from './__testUtils__/ActingLab';
import { deployWithArgo, inArgo } from './__testUtils__/applications';
import { ToldLab } from './__testUtils__/ToldLab';

jest.setTimeout(600_000);

const SRE = 'group:default/sre';
const SERVICE = 'external:robot';
const REASON = '=Replaced by billing v2';
const freezeUntil = time => [
  {
    from: '2020-01-01',
    until: new Date(time).toISOString(),
    why: 'Holidays',
    except: ['delete-pod'],
  },
];
const guarded = { needApproval: ['decommission', 'resume'], approvers: [SRE] };
const rules = {
  prod: { ...guarded, needReason: true },
  db: { ...guarded, approvers: ['group:default/dba'] },
  pair: { needApproval: ['restart'] },
  locked: { allow: ['restart'] },
  frozen: {
    ...guarded,
    allow: ['decommission', 'reconcile', 'delete-pod'],
    freezes: freezeUntil(Date.now() + 86_400_000),
  },
  late: {},
  brief: {},
};

const openTickets = new Set(['CHG-1']);
/** By the name of the entity. */
const checks = {
  vetoed: async () => ({ blockers: ['No change ticket.'] }),
  throws: () => {
    throw new Error('tickets.internal is down');
  },
  hangs: () => new Promise(() => {}),
  unclear: async () => ({ blocker: 'Misspelt.' }),
  'ticket-prod': async ({ stage, reason }) => ({
    warnings: ['Mind the ticket.'],
    blockers:
      stage === 'planning' || openTickets.has(reason)
        ? []
        : ['That ticket is not open.'],
  }),
};

const checksModule = createBackendModule({
  pluginId: 'reconciliation-health',
  moduleId: 'test-checks',
  register: env =>
    env.registerInit({
      deps: { plans: planChecksExtensionPoint },
      init: async ({ plans }) =>
        plans.addCheck({
          id: 'tickets',
          check: subject =>
            checks[subject.entityRef?.split('/')[1]]?.(subject) ?? {},
        }),
    }),
});

const rig = new ToldLab();
let lab;

/** Environment `x` has the namespaces `*-x`. */
function startBackend(changed = {}, actions = {}, clusters = ['lab']) {
  return rig.startBackend({
    auditors: ['group:default/dba'],
    environments: Object.entries({ ...rules, ...changed }).map(
      ([name, own]) => ({
        name,
        clusters,
        namespaces: [`*-${name}`],
        actions: own,
      }),
    ),
    features: [checksModule],
    actions: {
      servicePrincipals: [SERVICE],
      checkTimeout: { seconds: 2 },
      ...actions,
    },
  });
}

async function restartBackend(...args) {
  await rig.backend.stop();
  await startBackend(...args);
}

beforeAll(async () => {
  await rig.startCluster({ without: ['metrics', 'platform', 'flux'] });
  lab = rig.lab;
  await startBackend();
});
afterAll(() => rig.stop());

const as = name => rig.backend.as(name);
const webIn = namespace => ({ ...kinds.deployment, namespace, name: 'web' });
const labelled = (name, object) => ({
  ...object,
  metadata: { ...object.metadata, labels: { [ID]: name } },
});
const settingsOf = name =>
  labelled(name, {
    ...kinds.configMap,
    metadata: { namespace: name, name: 'settings' },
  });

async function deploy(name, ...further) {
  await rig.addComponent(name);
  for (const namespace of further) await lab.apply(ownedNamespace(namespace));
  for (const namespace of [name, ...further]) {
    await lab.apply(labelled(name, deployment(namespace, 'web')));
    await waitForCondition(lab, webIn(namespace), 'Available');
  }
}

async function request(
  name,
  {
    by = rig.owner,
    action = 'decommission',
    target = undefined,
    options = undefined,
    reason = REASON,
  } = {},
) {
  const plan = await by.ask({
    entityRef: `component:default/${name}`,
    action,
    target,
    options,
  });
  expect(plan.blockers).toEqual([]);
  const operation = await by.confirm(plan, { reason });
  expect(operation.state).toBe('awaiting-approval');
  return operation;
}

/** Events, dry runs and refused writes too. */
const writesAbout = name =>
  rig.recorder.writes.filter(call => JSON.stringify(call).includes(name));

async function expectNothingWritten(name) {
  // Longer than a round of the runner, which is what would write.
  await new Promise(resolve => setTimeout(resolve, 3500));
  expect(writesAbout(name)).toEqual([]);
}

async function expectRefusal(attempt, statusCode, text) {
  const error = await attempt.then(
    answer => ({ cause: { message: `It was ${answer.state}.` } }),
    thrown => thrown,
  );
  expect([error.statusCode, error.cause?.message ?? error.message]).toEqual([
    statusCode,
    expect.stringContaining(text),
  ]);
}

const isListedFor = async (name, { id }) =>
  (await as(name).approvals()).items.some(one => one.id === id);
const period = { from: '2020-01-01', until: '2100-01-01' };
const auditOf = async ({ id }) =>
  assertAsSpecified(
    'AuditLog',
    JSON.parse(await as('dba').audit(period)),
  ).items.find(one => one.id === id);

describe('a request for approval', () => {
  it.concurrent(
    'waits, lets others fix things, and runs once it is approved',
    async () => {
      const name = 'shop-prod';
      await rig.addComponent(name);
      await lab.apply([
        deployment(name, 'web', mounting('data')),
        claim(name, 'data'),
      ]);
      const volume = await rig.putFile(name);
      await waitForCondition(lab, webIn(name), 'Available');
      const plan = await rig.plan(name, 'decommission');
      expect(plan.policy).toEqual({
        environments: ['prod'],
        needsReason: true,
        approvals: [{ environment: 'prod', approvers: [SRE] }],
      });
      await expectRefusal(
        rig.owner.confirm(plan, { reason: ' ' }),
        400,
        'Give a reason',
      );

      const asked = await rig.owner.confirm(plan, { reason: REASON });

      expect(
        await rig.untilTold(
          SRE,
          /Approval needed: Decommission shop-prod .*billing v2/,
        ),
      ).toMatchObject({
        except: 'user:default/owner',
        link: expect.stringContaining(`view=approvals&operation=${asked.id}`),
      });
      expect(
        await Promise.all(
          ['sre', 'owner', 'colleague', 'admin'].map(one =>
            isListedFor(one, asked),
          ),
        ),
      ).toEqual([true, false, false, false]);
      const seen = await as('sre').read(asked.id);
      expect(seen).toMatchObject({
        state: 'awaiting-approval',
        reason: REASON,
        rights: { decidesFor: ['prod'], mayCancel: false },
      });
      const shownOf = ({ removes, steps, volumes, dependents }) => [
        removes,
        steps.map(({ why }) => why),
        volumes,
        dependents,
      ];
      expect(shownOf(seen.requested.plan)).toEqual(shownOf(plan));
      await expectNothingWritten(name);
      expect(await rig.policyOf(volume)).toBe('Delete');

      // It holds no lock, and new pods do not make it another plan.
      await rig.endsAs(
        'succeeded',
        rig.owner.confirm(
          await rig.owner.plan(name, 'restart', targetOf(webIn(name))),
          { reason: 'It is stuck' },
        ),
      );
      await as('sre').approve(asked, 'Checked with finance');

      await rig.endsAs('succeeded', asked);
      expect(await lab.get(webIn(name))).toBeUndefined();
      expect(await rig.dataOn(volume)).toEqual(kept);
      await rig.untilTold('user:default/owner', /shop-prod was approved/);
      const event = await lab.get({
        ...kinds.event,
        namespace: name,
        name: `reconciliation-health-${asked.id}-end`,
      });
      expect(event.message).toMatch(
        /started by user:default\/owner, approved by user:default\/sre: succeeded.*Reason: =Replaced by billing v2$/,
      );
      expect((await rig.owner.list(name)).items[0]).toMatchObject({
        id: asked.id,
        reason: REASON,
      });
      expect(rig.backend.audits).toEqual(
        expect.arrayContaining([
          expect.objectContaining({
            eventId: 'operation-approve',
            operationId: asked.id,
            by: 'user:default/sre',
            note: 'Checked with finance',
          }),
          expect.objectContaining({
            eventId: 'operation-end',
            operationId: asked.id,
            reason: REASON,
          }),
        ]),
      );
      expect(await auditOf(asked)).toMatchObject({
        requestedBy: 'user:default/owner',
        reason: REASON,
        decisions: [
          {
            by: 'user:default/sre',
            verdict: 'approved',
            note: 'Checked with finance',
          },
        ],
        removed: expect.arrayContaining([`lab:Deployment/${name}/web`]),
        mayHaveGone: [],
        dataKept: [
          `lab:PersistentVolume/${volume} of lab:PersistentVolumeClaim/${name}/data`,
        ],
      });
      expect(await as('dba').audit({ ...period, format: 'csv' })).toMatch(
        new RegExp(
          `"${asked.id}","decommission".*"'=Replaced by billing v2","user:default/sre"`,
        ),
      );
      await expectRefusal(rig.owner.audit(period), 403, 'auditors');
      expect(
        await as('dba').audit({ from: '2020-01-01', until: asked.startedAt }),
      ).not.toContain(asked.id);
    },
  );

  it.concurrent(
    'cannot be approved by its author, a service, or anyone who is not listed',
    async () => {
      const name = 'refused-prod';
      await deploy(name);
      await annotate(
        lab,
        { ...kinds.namespace, name },
        { [OWNERS]: `group:default/team-a,${SRE}` },
      );
      const asked = await request(name, { by: as('sre') });
      const service = rig.backend.withToken(
        mockCredentials.service.token({
          onBehalfOf: mockCredentials.service(SERVICE),
          targetPluginId: 'reconciliation-health',
        }),
      );
      const template = rig.backend.withToken(
        mockCredentials.user.token('user:default/other-sre', {
          actor: { subject: 'plugin:scaffolder' },
        }),
      );

      for (const verb of ['approve', 'reject']) {
        await expectRefusal(as('sre')[verb](asked), 403, 'their own request');
        for (const one of ['owner', 'admin'])
          await expectRefusal(
            as(one)[verb](asked),
            403,
            `needs the approval of \`${SRE}\``,
          );
        await expectRefusal(
          as('outsider')[verb](asked),
          403,
          'did not name you',
        );
        for (const one of [service, template])
          await expectRefusal(one[verb](asked), 403, 'Only a person');
      }
      await expectRefusal(
        as('sre').startApproved(asked),
        409,
        'not approved yet',
      );
      await expectRefusal(
        as('other-sre').startApproved(asked),
        403,
        'Only the one who asked',
      );

      await expectNothingWritten(name);
      expect((await rig.owner.read(asked.id)).state).toBe('awaiting-approval');
    },
  );

  it.concurrent(
    'takes any other user who could act, where no approvers are listed',
    async () => {
      const name = 'web-pair';
      await deploy(name);
      const restart = { action: 'restart', target: targetOf(webIn(name)) };
      const ofAdmin = await request(name, { ...restart, by: as('admin') });
      decisions['user:default/intern'] = () => ({ result: 'DENY' });

      await rig.untilTold(
        'group:default/team-a',
        /Approval needed: Restart web/,
      );
      await expectRefusal(
        as('admin').approve(ofAdmin),
        403,
        'their own request',
      );
      await expectRefusal(
        as('outsider').approve(ofAdmin),
        403,
        'did not name you',
      );
      await expectRefusal(as('intern').approve(ofAdmin), 403, 'permission');
      await annotate(
        lab,
        { ...kinds.namespace, name },
        { [OWNERS]: 'group:default/team-b' },
      );
      await expectRefusal(
        rig.owner.approve(ofAdmin),
        403,
        'not one of its approvers',
      );
      await expectNothingWritten(name);

      await annotate(
        lab,
        { ...kinds.namespace, name },
        { [OWNERS]: 'group:default/team-a' },
      );
      expect((await rig.owner.approve(ofAdmin)).approval.stage).toBe('started');
      await rig.endsAs('succeeded', ofAdmin);
    },
  );

  it.concurrent(
    'stays ended once it is rejected or withdrawn, and is no decommission',
    async () => {
      const name = 'rejected-prod';
      await deploy(name);
      const [rejected, withdrawn] = [await request(name), await request(name)];

      await expectRefusal(
        as('sre').cancel(withdrawn),
        403,
        'only as an approver',
      );
      expect(await as('sre').reject(rejected, 'Still in use')).toMatchObject({
        state: 'rejected',
        approval: { decisions: [{ note: 'Still in use' }] },
      });
      expect((await rig.owner.cancel(withdrawn)).state).toBe('cancelled');

      await expectRefusal(
        as('other-sre').approve(rejected),
        409,
        'Rejected by `user:default/sre`',
      );
      await expectRefusal(as('sre').approve(withdrawn), 409, 'Withdrawn by');
      await rig.untilTold('user:default/owner', /rejected-prod was rejected/);
      expect((await rig.plan(name, 'finalize')).blockers[0].message).toContain(
        'No decommission',
      );
      expect(await auditOf(rejected)).toMatchObject({
        state: 'rejected',
        removed: [],
        mayHaveGone: [],
      });
      await expectNothingWritten(name);
    },
  );

  it.concurrent(
    'ends when more would go, and goes on when less would',
    async () => {
      const name = 'grown-prod';
      await deploy(name);
      const first = await request(name);
      await lab.apply(settingsOf(name));

      await expectRefusal(
        as('sre').approve(first),
        409,
        'It would now also remove ConfigMap `settings`',
      );
      await expectRefusal(as('sre').approve(first), 409, 'The plan has grown');

      expect((await rig.owner.read(first.id)).state).toBe('outdated');
      await expectNothingWritten(name);
      const second = await request(name);
      await lab.delete({
        ...kinds.configMap,
        namespace: name,
        name: 'settings',
      });
      await as('sre').approve(second);
      expect(
        (await rig.endsAs('succeeded', second)).removes.map(({ kind }) => kind),
      ).not.toContain('ConfigMap');
    },
  );

  it.concurrent(
    'does not start once its requester may no longer act',
    async () => {
      const name = 'left-prod';
      await deploy(name);
      const asked = await request(name, { by: as('leaver') });

      decisions['user:default/leaver'] = () => ({ result: 'DENY' });
      await expectRefusal(
        as('sre').approve(asked),
        409,
        'They would be told: You do not have the permission',
      );
      delete decisions['user:default/leaver'];
      await annotate(
        lab,
        { ...kinds.namespace, name },
        { [OWNERS]: 'group:default/team-b' },
      );
      await expectRefusal(
        as('sre').approve(asked),
        409,
        'They would be told: Your groups are not listed',
      );

      await expectNothingWritten(name);
      expect((await as('sre').read(asked.id)).state).toBe('awaiting-approval');
    },
  );

  it.concurrent('waits for a requester whose sign-in has expired', async () => {
    const name = 'slow-prod';
    await deploy(name);
    const asked = await request(name);
    await rig
      .db('approval_requests')
      .where({ id: asked.id })
      .update({ requester_token: mockCredentials.limitedUser.invalidToken() });

    expect(await as('sre').approve(asked)).toMatchObject({
      state: 'awaiting-approval',
      approval: { stage: 'approved' },
    });

    await rig.untilTold(
      'user:default/owner',
      /slow-prod is approved, and waits for you/,
    );
    await expectNothingWritten(name);
    expect(await isListedFor('sre', asked)).toBe(false);
    await rig.owner.startApproved(asked);
    await rig.endsAs('succeeded', asked);
  });

  it.concurrent('starts one operation for two approvals at once', async () => {
    const name = 'twice-prod';
    await deploy(name);
    const asked = await request(name);

    const answers = await Promise.all(
      ['sre', 'other-sre'].map(one => as(one).approve(asked)),
    );

    expect(
      answers.map(({ id, approval }) => [
        id,
        approval.stage,
        approval.decisions.length,
      ]),
    ).toEqual(Array(2).fill([asked.id, 'started', 1]));
    await rig.endsAs('succeeded', asked);
    expect((await rig.owner.list(name)).items).toHaveLength(1);
    expect(
      writesAbout(name).filter(({ method }) => method === 'DELETE'),
    ).toHaveLength(1);
    expect(await rig.db('approval_requests').where({ id: asked.id })).toEqual(
      [],
    );
  });

  it.concurrent(
    'needs the approval of each environment that it touches',
    async () => {
      const name = 'both-prod';
      await deploy(name, 'both-db');
      const asked = await request(name);

      expect((await as('sre').approve(asked)).state).toBe('awaiting-approval');
      expect(
        (await as('other-sre').approve(asked)).approval.decisions,
      ).toHaveLength(1);

      await expectNothingWritten('both-');
      await as('dba').approve(asked);
      await rig.endsAs('succeeded', asked);
    },
  );
});

describe('writes nothing', () => {
  async function expectBlocked(plan, code, text) {
    expect(plan).toMatchObject({
      steps: [],
      blockers: [{ code, message: expect.stringContaining(text) }],
    });
    await expectRefusal(rig.owner.confirm(plan, { reason: REASON }), 409, text);
  }

  it.concurrent(
    'for an action that is not allowed in one of the environments, and says so on its button',
    async () => {
      const name = 'partly-locked';
      await deploy(name, 'partly-open');

      await expectBlocked(
        await rig.plan(name, 'decommission'),
        'not-allowed',
        'Environment `locked` does not allow `decommission`.',
      );

      expect(
        (await rig.plan(name, 'decommission', { namespaces: ['partly-open'] }))
          .blockers,
      ).toEqual([]);
      await rig.backend.healthOnce(
        name,
        ({ environments }) => environments?.length === 2,
      );
      const { items } = await rig.owner.availability(name);
      expect(items.find(({ action }) => action === 'rollback')).toEqual({
        cluster: 'lab',
        action: 'rollback',
        unavailableIn: {
          [name]: expect.objectContaining({
            reason: 'Environment `locked` does not allow `rollback`.',
          }),
        },
      });
      await expectNothingWritten('partly-');
    },
  );

  it.concurrent(
    'to what serves the whole cluster, while one of its environments is frozen',
    async () => {
      const name = 'classy';
      await deploy(name);
      await lab.apply({
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: {
          name,
          labels: { [ID]: name },
          annotations: { [OWNERS]: 'group:default/team-a' },
        },
        provisioner: 'example.com/none',
      });

      const plan = await rig.plan(name, 'decommission');

      expect(codesOf(plan.blockers)).toEqual(['not-allowed', 'frozen']);
      expect(plan.warnings[0].message).toContain(
        'whole cluster, so the change policy of `prod`, `db`, `locked`, `frozen` applies',
      );
    },
  );

  it.concurrent(
    'in a freeze, also through an Application in another namespace',
    async () => {
      const name = 'argo-frozen';
      await rig.addComponent(name);
      await deployWithArgo(lab, name, [deployment(name, 'web')]);
      const [pod] = await lab.list({ ...kinds.pod, namespace: name });

      await expectBlocked(
        await rig.plan(name, 'decommission'),
        'frozen',
        'UTC (Holidays).',
      );
      await expectBlocked(
        await rig.owner.plan(
          name,
          'reconcile',
          targetOf(inArgo(kinds.application, name)),
        ),
        'frozen',
        'Environment `frozen` is frozen until',
      );

      expect(
        (
          await rig.owner.plan(name, 'delete-pod', {
            kind: 'Pod',
            namespace: name,
            name: pod.metadata.name,
          })
        ).blockers,
      ).toEqual([]);
      await expectNothingWritten(name);
    },
  );

  it.concurrent.each([
    ['vetoed', 'vetoed', 'The check `tickets` says: No change ticket.'],
    ['throws', 'check-failed', 'The check `tickets` failed'],
    ['hangs', 'check-failed', 'did not answer in time'],
    ['unclear', 'check-failed', 'The check `tickets` failed'],
  ])('when a module’s check is %s', async (name, code, text) => {
    await deploy(name);
    const plan = await rig.plan(name, 'decommission');

    await expectBlocked(plan, code, text);

    expect(JSON.stringify(plan)).not.toContain('tickets.internal');
    await expectNothingWritten(name);
  });

  it.concurrent(
    'when a module objects only to the reason, or only at the approval',
    async () => {
      const name = 'ticket-prod';
      await deploy(name);
      const plan = await rig.plan(name, 'decommission');
      expect(codesOf(plan.warnings)).toContain('check-warning');

      await expectRefusal(
        rig.owner.confirm(plan, { reason: 'CHG-2' }),
        409,
        'That ticket is not open.',
      );
      const asked = await rig.owner.confirm(plan, { reason: 'CHG-1' });
      openTickets.clear();
      await expectRefusal(
        as('sre').approve(asked),
        409,
        'That ticket is not open.',
      );

      await expectNothingWritten(name);
    },
  );
});

describe('after a restart with another config', () => {
  it('a request is still there, expires in its time, and is not approved in a freeze', async () => {
    await Promise.all(
      ['lasting-prod', 'expiring-prod', 'caught-db'].map(name => deploy(name)),
    );
    const [lasting, caught] = [
      await request('lasting-prod'),
      await request('caught-db'),
    ];

    await restartBackend(
      { db: { ...rules.db, freezes: rules.frozen.freezes } },
      { approvalExpiry: { seconds: 1 } },
    );

    const expiring = await request('expiring-prod');
    await expectRefusal(
      as('dba').approve(caught),
      409,
      'Environment `db` is frozen',
    );
    await as('sre').approve(lasting);
    await rig.endsAs('succeeded', lasting);
    await rig.untilTold(
      'user:default/owner',
      /expiring-prod was not approved in time/,
    );
    await expectRefusal(as('sre').approve(expiring), 409, 'expired');
    expect([
      ...writesAbout('expiring-prod'),
      ...writesAbout('caught-db'),
    ]).toEqual([]);
    expect((await rig.owner.read(caught.id)).state).toBe('awaiting-approval');
  });

  it('a freeze holds the end of a trial until it is over, and never what puts things back', async () => {
    const names = ['held-brief', 'restored-late'];
    await Promise.all([
      ...names.map(name => deploy(name)),
      rig
        .addComponent('paused-late')
        .then(() =>
          deployWithArgo(lab, 'paused-late', [
            deployment('paused-late', 'web'),
          ]),
        ),
    ]);
    const [held, restored] = await Promise.all(
      names.map(async name =>
        rig.until(
          await rig.confirm(
            await rig.plan(name, 'decommission', { trialSeconds: 600 }),
          ),
          ({ trial }) => trial,
        ),
      ),
    );
    await rig.backend.stop();
    for (const { id } of [held, restored]) {
      const progress = JSON.parse(
        (await rig.db('operations').where({ id }).first()).progress,
      );
      progress.steps.find(({ state }) => state === 'running').startedAt =
        new Date(Date.now() - 601_000).toISOString();
      await rig
        .db('operations')
        .where({ id })
        .update({ progress: JSON.stringify(progress) });
    }
    rig.recorder.writes.length = 0;
    const thaw = Date.now() + 20_000;
    let deletedAt;
    rig.before('DELETE', 'held-brief', () => void (deletedAt ??= Date.now()));

    await startBackend({
      brief: { freezes: freezeUntil(thaw) },
      late: rules.frozen,
    });

    expect(
      (await rig.until(restored, ({ heldBy }) => heldBy)).heldBy,
    ).toMatchObject({ environment: 'late', why: 'Holidays' });
    await rig.untilTold(
      'user:default/owner',
      /restored-late is held by a freeze/,
    );
    expect(writesAbout('restored-late')).toEqual([]);
    await rig.owner.cancel(restored);
    await rig.endsAs('cancelled', restored);
    expect((await lab.get(webIn('restored-late'))).spec.replicas).toBe(1);

    const root = inArgo(kinds.application, 'paused-late');
    const resume = () =>
      rig.owner.plan('paused-late', 'resume', targetOf(root));
    await annotate(lab, root, { 'argocd.argoproj.io/skip-reconcile': 'true' });
    expect(codesOf((await resume()).blockers)).toEqual([
      'not-allowed',
      'frozen',
    ]);
    await annotate(lab, root, {
      'reconciliation-health/pause': JSON.stringify({ at: new Date() }),
    });
    await rig.endsAs('succeeded', rig.confirm(await resume()));

    await rig.endsAs('succeeded', held);
    expect(deletedAt).toBeGreaterThanOrEqual(thaw);
  });

  it('a freeze holds a delete that had got no answer', async () => {
    const name = 'doubt-late';
    await restartBackend();
    await deploy(name);
    let attempts = 0;
    let isFailing = true;
    rig.before('DELETE', name, () =>
      isFailing && ++attempts ? 429 : undefined,
    );
    const started = await rig.confirm(await rig.plan(name, 'decommission'));
    await waitFor('the delete to be tried', () => attempts > 0, PATIENCE_MS);
    await rig.backend.stop();
    isFailing = false;

    await startBackend({ late: rules.frozen });

    expect((await rig.until(started, ({ heldBy }) => heldBy)).state).toBe(
      'running',
    );
    expect(await rig.liveUidOf(webIn(name))).toBeDefined();
  });

  it('a job in two clusters waits as one, though only one of them needs approval', async () => {
    const name = 'job-prod';
    await deploy(name, 'job-open');
    // The same cluster under a second name, with each plan kept to one namespace.
    const credential = {
      url: rig.recorder.url,
      skipTLSVerify: true,
      token: lab.token('actor'),
    };
    await restartBackend(
      {},
      {
        clusters: ['lab', 'twin'].map(cluster => ({
          ...credential,
          name: cluster,
        })),
      },
    );
    const [open, prod] = await Promise.all(
      [
        ['twin', 'job-open'],
        ['lab', name],
      ].map(([cluster, namespace]) =>
        rig.owner.ask({
          entityRef: `component:default/${name}`,
          action: 'decommission',
          cluster,
          options: { namespaces: [namespace] },
        }),
      ),
    );
    expect(open.policy).toBeUndefined();
    await expectRefusal(
      rig.owner.confirm(open, { together: [prod.id] }),
      400,
      'Give a reason',
    );

    const { approval } = await rig.owner.confirm(open, {
      together: [prod.id],
      reason: REASON,
    });

    const job = approval.operationIds.map(id => ({ id }));
    expect((await rig.owner.confirm(prod)).id).toBe(job[1].id);
    await expectNothingWritten('job-');
    await as('sre').approve(job[1]);
    for (const operation of job) await rig.endsAs('succeeded', operation);
  });
});
