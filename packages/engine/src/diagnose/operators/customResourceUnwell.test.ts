import { alarmsOf, onlyAlarmOf, reportOf } from '../../__testUtils__/diagnose';
import { box, notReady, unavailable } from '../../__testUtils__/gitOpsObjects';
import {
  builder,
  crashing,
  definition,
  deployment,
  minutesAgo,
  ofEntity,
  ownedBy,
  pod,
} from '../../__testUtils__/objects';
import { createdAgo } from '../../__testUtils__/workloads';

describe('customResourceUnwell', () => {
  it('quotes the status', () => {
    const { summary } = onlyAlarmOf([
      box('a', {
        status: { phase: 'Failed', message: 'bucket name is taken' },
      }),
    ]);
    expect(summary).toBe(
      'Box `a` is degraded: it reports `phase` as “Failed”: “bucket name is taken”.',
    );
  });

  it('gives a fresh object time', () => {
    const raws = [
      box('a', ofEntity('a'), createdAgo(1), notReady('Failed', '', 1)),
    ];
    expect(reportOf(raws, { id: 'a' })).toMatchObject({
      health: 'progressing',
      findings: [],
    });
  });

  it('reports progress only once it has taken hours', () => {
    expect(alarmsOf([box('a', notReady('Creating'))])).toEqual([]);
    expect(onlyAlarmOf([box('a', notReady('Creating', '', 180))]).code).toBe(
      'custom-resource.stuck',
    );
  });

  it('folds into the cause of a child', () => {
    const parent = box('a', notReady('Failed'));
    const web = deployment('web', ownedBy(parent), unavailable);
    expect(
      onlyAlarmOf([parent, web, pod('web-1', ownedBy(web), crashing())]).chain,
    ).toEqual(['Box/shop/a', 'Deployment/shop/web', 'Pod/shop/web-1']);
  });

  it('takes a failed run with a successor as history', () => {
    const failed = box('nightly-20300304', {
      status: { phase: 'Failed', finishedAt: minutesAgo(50) },
    });
    expect(alarmsOf([failed])).toHaveLength(1);
    expect(alarmsOf([failed, box('nightly-20300305', createdAgo(20))])).toEqual(
      [],
    );
  });

  it('does not let settings leave an entity unknown', () => {
    const healthWith = (raws, options = {}) =>
      reportOf([deployment('a', ofEntity('a')), raws], { id: 'a' }, options)
        .health;
    const silent = box('a', ofEntity('a'));
    const crd = subresources =>
      definition('boxes.example.test', {
        spec: {
          group: 'example.test',
          names: { kind: 'Box' },
          versions: [{ name: 'v1', subresources }],
        },
      });
    expect(healthWith([silent, crd({ status: {} })])).toBe('unknown');
    expect(healthWith([silent, crd({})])).toBe('healthy');
    expect(
      healthWith([silent], {
        conventions: [{ group: 'example.test', kind: 'Box', passive: true }],
      }),
    ).toBe('healthy');
    expect(
      healthWith([
        builder('monitoring.coreos.com/v1', 'ServiceMonitor')(
          'a',
          ofEntity('a'),
        ),
      ]),
    ).toBe('healthy');
  });
});
