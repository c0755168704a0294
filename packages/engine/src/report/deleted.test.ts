import { entity, ours } from '../__testUtils__/decommissions';
import { evaluateObjects, reportOf } from '../__testUtils__/diagnose';
import {
  annotated,
  application,
  changed,
  claim,
  cronJob,
  deployment,
  inNamespace,
  job,
  jobComplete,
  minutesAgo,
  namespace,
  ofEntity,
  ownedBy,
  service,
  trackedBy,
  volumeOf,
} from '../__testUtils__/objects';
import { synced } from '../__testUtils__/plans';
import { returnedOf } from '../cluster/returnedSince';
import { selectMembers } from '../cluster/selectMembers';
import { slimObject } from '../cluster/snapshot/slimObject';
import { toRef } from '../model/Ref';
import { describeComponent, emptyReport } from './describeComponent';

const refOf = raw => toRef(slimObject(raw));
const web = deployment('web', ours);
const front = service('front', ours);
const disk = volumeOf(claim('data'), ours, { status: { phase: 'Released' } });
const born = minutes => ({
  metadata: { uid: 'new', creationTimestamp: minutesAgo(minutes) },
});
const DAY = 24 * 60;
const removal = {
  operationId: '0123456789',
  entityRef: entity.ref,
  by: 'user:default/guest',
  at: minutesAgo(50),
  count: 3,
  removed: [refOf(web)],
  spared: [refOf(front)],
  data: [{ ref: refOf(disk), origin: 'shop/data' }],
};

function reportAfter(objects, changes = {}, previous = undefined) {
  const removals = [{ ...removal, ...changes }];
  const evaluation = evaluateObjects(objects, {
    observations: {
      removals: new Map([
        [entity.ref, { removals, selection: entity.selection }],
      ]),
    },
  });
  const members = new Set([
    ...selectMembers(evaluation.context.graph, entity.selection),
    ...returnedOf(entity.ref, evaluation.context),
  ]);
  return describeComponent(
    evaluation,
    entity.selection,
    previous,
    members,
    removals,
  );
}

describe('a component that an operation has deleted', () => {
  it.each([
    ['nothing', [], 'gone'],
    ['a retained volume', [disk], 'retained'],
    [
      'its namespace and what was spared',
      [disk, front, namespace('shop', ours)],
      'retained',
    ],
  ])('is deleted where %s is left', (_, objects, state) => {
    const { health, deletion } = reportAfter(objects);
    expect(health).not.toBe('healthy');
    expect(deletion).toMatchObject({
      phase: 'deleted',
      deletedBy: removal.by,
      deletedAt: removal.at,
      counts: { total: 3, gone: 3 },
      data: [{ origin: 'shop/data', state }],
    });
  });

  const train = (...more) => job('train', ours, born(90), ...more);
  const elsewhere = {
    scope: { within: [{ namespaces: ['staging'] }] },
    at: minutesAgo(1),
  };
  it.each([
    ['deleted', 'had ended before', train(jobComplete), {}],
    ['active', 'still runs', train(), {}],
    ['active', 'has run since', train(jobComplete, born(5)), {}],
    ['active', 'is of another part', train(jobComplete), elsewhere],
  ])('is %s where a Job is left that %s', (phase, _, left, changes) => {
    expect(reportAfter([left], changes).deletion.phase).toBe(phase);
  });

  const meant = annotated({ 'reconciliation-health/redeployed': '01234567' });
  const longAgo = { at: minutesAgo(90 * DAY) };
  it.each([
    ['a member', [changed(web, born(5))], {}, ['warning']],
    [
      'a member that has lost its label',
      [deployment('web', born(5))],
      {},
      ['warning'],
    ],
    [
      'a member under a new name',
      [deployment('web-2', ours, born(5))],
      {},
      ['warning'],
    ],
    ['a member, months later', [changed(web, born(5))], longAgo, ['warning']],
    [
      'a member, two days ago',
      [changed(web, born(2 * DAY))],
      longAgo,
      ['info'],
    ],
    ['a member, long ago', [changed(web, born(31 * DAY))], longAgo, []],
    ['a member that says it is meant', [changed(web, born(5), meant)], {}, []],
    [
      'a member after a reattach',
      [changed(web, born(5))],
      { isRevived: true },
      [],
    ],
  ])('is not deleted once %s is back', (_, objects, changes, severities) => {
    const { findings, deletion } = reportAfter(objects, changes);
    expect(findings.map(({ code, severity }) => `${code} ${severity}`)).toEqual(
      severities.map(one => `deletion.came-back ${one}`),
    );
    expect(deletion).toMatchObject({
      phase: 'active',
      undone: [removal.operationId],
    });
  });

  it.each([
    ['the old object, in a scan that lags', [web], {}],
    [
      'another component under the same name',
      [deployment('web', ofEntity('other'), born(5))],
      {},
    ],
    [
      'the same name in a new namespace',
      [deployment('web', born(5)), namespace('shop', born(6))],
      {},
    ],
    [
      'a new member outside the part that went',
      [deployment('api', ours, inNamespace('prod'), born(5))],
      { scope: { within: [{ namespaces: ['shop'] }] } },
    ],
  ])('has not come back with %s', (_, objects, changes) => {
    const { findings, deletion } = reportAfter(objects, changes);
    expect([findings, deletion.undone]).toEqual([[], undefined]);
  });

  it('is not deleted by the removal of a part, where the rest vanishes later', () => {
    expect(
      reportAfter([], { scope: { within: [{ namespaces: ['staging'] }] } })
        .deletion.phase,
    ).toBe('active');
  });

  it('is not put down to that operation once it has been back', () => {
    const { deletion } = reportAfter(
      [],
      {},
      reportAfter([changed(web, born(5))]).deletion,
    );
    expect([deletion.phase, deletion.deletedBy]).toEqual([
      'deleted',
      undefined,
    ]);
  });
});

describe('without an operation', () => {
  it('a volume that nothing uses is not a healthy component', () => {
    expect(reportOf([disk], entity.selection).health).toBe('unknown');
  });

  it('a deletion that leaves only a volume has ended', () => {
    const previous = { ...emptyReport.deletion, phase: 'blocked', whole: true };
    expect(
      reportOf([disk], entity.selection, { previous }).deletion,
    ).toMatchObject({ phase: 'deleted', data: [{ state: 'retained' }] });
  });
});

describe('a decommission under way', () => {
  const marked = annotated({ 'reconciliation-health/deleting': minutesAgo(1) });

  it('does not count the Job of a teardown as something that has gone', () => {
    const teardown = cronJob(
      'teardown',
      ours,
      annotated({ 'reconciliation-health/teardown': 'true' }),
    );
    const members = [changed(web, marked), teardown];
    const previous = reportOf(
      [...members, job('teardown-1', ownedBy(teardown))],
      entity.selection,
    ).deletion;
    expect(
      reportOf(members, entity.selection, { previous }).deletion.counts,
    ).toMatchObject({ total: 2, gone: 0 });
  });

  it('of one Application on a hub is not that of the other', () => {
    const roots = [
      application('staging', ours, marked),
      application('prod', ours),
    ];
    expect(reportOf(roots, entity.selection).deletion.phase).toBe('active');
  });

  it('of one environment leaves the component its health', () => {
    const staging = trackedBy('staging', web);
    const report = reportOf(
      [
        application('staging', ours, marked, synced(staging)),
        staging,
        deployment('web', ours, inNamespace('prod')),
      ],
      entity.selection,
    );
    expect(report.deletion).toMatchObject({
      phase: 'deleting',
      whole: false,
      counts: { total: 1 },
    });
    expect(report.health).toBe('healthy');
  });
});
