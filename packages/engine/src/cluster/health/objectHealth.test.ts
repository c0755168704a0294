import {
  alarmsOf,
  evaluateObjects,
  reportOf,
} from '../../__testUtils__/diagnose';
import { applicationSet } from '../../__testUtils__/gitOpsObjects';
import {
  builder,
  condition,
  deployment,
  ofEntity,
  withConditions,
} from '../../__testUtils__/objects';
import { objectHealth } from './objectHealth';

const budget = builder('policy/v1', 'PodDisruptionBudget');
const says = (type, reason, minutes = 30) =>
  withConditions(condition(type, 'False', reason, '', minutes));

describe('objectHealth', () => {
  it.each([
    [
      'degraded',
      ['application-set.failed'],
      applicationSet('a', says('ResourcesUpToDate', 'UpdateApplicationError')),
    ],
    [
      'progressing',
      [],
      applicationSet('a', says('ResourcesUpToDate', 'ApplicationSetModified')),
    ],
    [
      'degraded',
      ['disruption-budget.failed'],
      budget('a', says('DisruptionAllowed', 'SyncFailed')),
    ],
    ['healthy', [], budget('a', says('DisruptionAllowed', 'InsufficientPods'))],
  ])('is %s, with the alarms %j', (health, codes, object) => {
    const { context } = evaluateObjects([object]);
    expect(objectHealth(context.graph.objects[0], context)).toBe(health);
    expect(alarmsOf([object]).map(({ code }) => code)).toEqual(codes);
  });

  it('does not degrade a component whose autoscaler has just lost its metrics', () => {
    const autoscaler = builder('autoscaling/v2', 'HorizontalPodAutoscaler')(
      'web',
      {
        spec: {
          scaleTargetRef: {
            apiVersion: 'apps/v1',
            kind: 'Deployment',
            name: 'web',
          },
        },
      },
      says('ScalingActive', 'FailedGetResourceMetric', 1),
    );
    expect(
      reportOf([deployment('web', ofEntity('web')), autoscaler], { id: 'web' }),
    ).toMatchObject({ health: 'progressing', findings: [] });
  });
});
