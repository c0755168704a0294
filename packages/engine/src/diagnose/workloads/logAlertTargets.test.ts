import { evaluateObjects } from '../../__testUtils__/diagnose';
import {
  annotated,
  deletedAgo,
  deployment,
  ownedBy,
  pod,
  replicaSet,
  waiting,
} from '../../__testUtils__/objects';
import { createdAgo } from '../../__testUtils__/workloads';
import { LOG_ALERT, logAlertTargets } from './logAlertTargets';

const optIn = (text = 'unknown service') => annotated({ [LOG_ALERT]: text });
const targetsOf = objects =>
  logAlertTargets(evaluateObjects(objects).context.graph);

describe('logAlertTargets', () => {
  it('takes the three newest pods that have a log, once for the topmost workload', () => {
    const engine = deployment('engine', optIn());
    const set = replicaSet('engine-1', optIn(), ownedBy(engine));
    const targets = targetsOf([
      engine,
      set,
      [40, 10, 30, 20].map(age =>
        pod(`aged-${age}`, ownedBy(set), createdAgo(age)),
      ),
      pod('leaving', ownedBy(set), createdAgo(2), deletedAgo(0)),
      pod(
        'starting',
        ownedBy(set),
        createdAgo(1),
        waiting('ContainerCreating'),
      ),
    ]);
    expect(targets).toMatchObject([
      {
        workload: { kind: 'Deployment', name: 'engine' },
        text: 'unknown service',
        pods: [10, 20, 30].map(age => ({
          pod: { name: `aged-${age}` },
          containers: ['main'],
        })),
      },
    ]);
  });

  it.each([
    ['has not asked', deployment('a')],
    ['gives blank text', deployment('a', optIn(' '))],
    ['is being deleted', deployment('a', optIn(), deletedAgo(0))],
  ])('leaves out a workload that %s', (_, workload) => {
    expect(targetsOf([workload])).toEqual([]);
  });

  it('stops at 100 workloads', () => {
    expect(
      targetsOf(
        Array.from({ length: 120 }, (_, n) => deployment(`a${n}`, optIn())),
      ),
    ).toHaveLength(100);
  });
});
