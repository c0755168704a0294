import fc from 'fast-check';
import { planOf } from '../__testUtils__/plans';
import { appShape, build } from '../__testUtils__/randomApps';

function plansFor(objects) {
  const entity = {
    ref: 'component:default/a',
    name: 'a',
    selection: { id: 'a' },
  };
  const each = (kind, ...actions) =>
    objects
      .filter(
        object => object.kind === kind && object.metadata.name.startsWith('a-'),
      )
      .flatMap(target =>
        actions.map(action => planOf(action, target, objects, { entity })),
      );
  const decommission = planOf('decommission', undefined, objects, { entity });
  const gone = new Set(decommission.plan.removes.map(({ uid }) => uid));
  const afterwards = objects.filter(({ metadata }) => !gone.has(metadata.uid));
  return [
    decommission,
    ...(decommission.blocked.length > 0
      ? []
      : [
          planOf('finalize', undefined, afterwards, {
            entity,
            decommissioned: decommission.plan,
          }),
        ]),
    ...each('Job', 'purge-job', 'rerun-job'),
    ...each('PersistentVolumeClaim', 'release-claim'),
    ...each('HelmRelease', 'uninstall-release', 'retry-release'),
  ].filter(({ blocked }) => blocked.length === 0);
}

describe('over random pairs of applications in one namespace', () => {
  it('no plan removes an object of the other, or lets a volume be destroyed', () => {
    const seen = new Set();
    fc.assert(
      fc.property(appShape, appShape, (a, b) => {
        for (const { plan, steps, removes } of plansFor([
          ...build('a', a),
          ...build('b', b),
        ])) {
          seen.add(plan.action);
          expect(
            plan.removes.filter(
              ({ name }) => !/^(sh\.helm\.release\.v1\.)?a-/.test(name),
            ),
          ).toEqual([]);
          expect(plan.volumes.filter(({ fate }) => fate !== 'kept')).toEqual(
            [],
          );
          const beforeAnyDelete = steps.slice(
            0,
            Math.max(
              0,
              steps.findIndex(step => step.startsWith('delete')),
            ),
          );
          for (const removed of removes.filter(
            ref =>
              ref.startsWith('PersistentVolumeClaim/') &&
              steps.some(step => step.startsWith('delete')),
          )) {
            expect(beforeAnyDelete).toContain(
              `patch PersistentVolume/pv-${removed.split('/').pop()}`,
            );
          }
        }
      }),
      { seed: 20300305, numRuns: 300 },
    );
    expect([...seen].sort()).toEqual([
      'decommission',
      'finalize',
      'purge-job',
      'release-claim',
      'rerun-job',
      'retry-release',
      'uninstall-release',
    ]);
  });
});
