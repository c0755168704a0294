import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
} from '../../__testUtils__/diagnose';
import { applicationSet, unavailable } from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  application,
  claim,
  condition,
  crashing,
  deletedAgo,
  deployment,
  job,
  jobFailedWith,
  minutesAgo,
  ownedBy,
  pod,
  trackedBy,
  withConditions,
} from '../../__testUtils__/objects';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const outOfSync = { status: { sync: { status: 'OutOfSync' } } };
const automated = { spec: { syncPolicy: { automated: { selfHeal: true } } } };
const operation = operationState => ({ status: { operationState } });
const health = (status, minutes) => ({
  status: { health: { status, lastTransitionTime: minutesAgo(minutes) } },
});
const error = (type, message, minutes = 30) =>
  withConditions({ type, message, lastTransitionTime: minutesAgo(minutes) });

describe('Applications', () => {
  it.each([
    ['invalid', [error('InvalidSpecError', 'no such project')]],
    [
      'comparison-failed',
      [error('ComparisonError', 'app path does not exist')],
    ],
    ['sync-failed', [outOfSync, operation({ phase: 'Failed' })]],
    [
      'sync-stuck',
      [
        health('Progressing', 45),
        operation({ phase: 'Running', startedAt: minutesAgo(45) }),
      ],
    ],
    ['unhealthy', [health('Degraded', 10)]],
    ['unhealthy', [health('Progressing', 45)]],
    ['out-of-sync', [automated, outOfSync]],
  ])('reports %s', (code, changes) => {
    expect(onlyAlarmOf([application('web', ...changes)]).code).toBe(
      `application.${code}`,
    );
  });

  it.each([
    ['a brief error', [error('ComparisonError', 'EOF', 1)]],
    ['a failure that is in sync since', [operation({ phase: 'Failed' })]],
    [
      'a rollout',
      [
        automated,
        outOfSync,
        health('Progressing', 2),
        operation({ phase: 'Running', startedAt: minutesAgo(2) }),
      ],
    ],
    ['manual sync', [outOfSync]],
    [
      'an approval gate',
      [
        operation({
          phase: 'Running',
          startedAt: minutesAgo(90),
          message: 'waiting for pruning confirmation of x',
        }),
      ],
    ],
  ])('is quiet about %s', (_, changes) => {
    expect(alarmsOf([application('web', ...changes)])).toEqual([]);
  });

  it('folds into the cause of a member that only its status lists', () => {
    const web = deployment('web', unavailable);
    const resources = [
      { group: 'apps', kind: 'Deployment', namespace: 'shop', name: 'web' },
    ];
    const { chain } = onlyAlarmOf([
      application('web', health('Degraded', 10), { status: { resources } }),
      web,
      pod('web-1', ownedBy(web), crashing()),
    ]);
    expect(chain).toEqual([
      'Application/argocd/web',
      'Deployment/shop/web',
      'Pod/shop/web-1',
    ]);
  });

  it('folds a failed hook into its Job, even when in sync', () => {
    const resources = [
      {
        group: 'batch',
        kind: 'Job',
        namespace: 'shop',
        name: 'smoke',
        hookType: 'PostSync',
        hookPhase: 'Failed',
      },
    ];
    const { chain } = onlyAlarmOf([
      application(
        'web',
        operation({ phase: 'Failed', syncResult: { resources } }),
      ),
      job('smoke', jobFailedWith()),
    ]);
    expect(chain).toEqual(['Application/argocd/web', 'Job/shop/smoke']);
  });

  it('reports an unreadable repository once', () => {
    const both = ['a', 'b'].map(name =>
      application(
        name,
        { spec: { source: { repoURL: 'https://git.test/apps' } } },
        error('ComparisonError', 'authentication required'),
      ),
    );
    expect(onlyAlarmOf(both).affectedCount).toBe(2);
  });
});

describe('ApplicationSets', () => {
  const set = applicationSet('teams');
  const codesOf = raws => findingsOf(raws).map(({ code }) => code);

  it('reports a failing generator', () => {
    expect(
      codesOf([
        applicationSet(
          'teams',
          withConditions(condition('ErrorOccurred', 'True')),
        ),
      ]),
    ).toEqual(['application-set.failed']);
  });

  it('points out claims that would go with a generated Application', () => {
    const parents = [
      set,
      application('web', ownedBy(set), { metadata: { finalizers: [CASCADE] } }),
    ];
    const kept = annotated({
      'argocd.argoproj.io/sync-options': 'Delete=false',
    });
    expect(codesOf([parents, trackedBy('web', claim('data'))])).toContain(
      'application-set.data-at-risk',
    );
    expect(
      codesOf([parents, trackedBy('web', claim('data', kept))]),
    ).not.toContain('application-set.data-at-risk');
  });

  it('says that a deleted Application may come back', () => {
    expect(
      codesOf([set, application('web', ownedBy(set), deletedAgo(1, CASCADE))]),
    ).toEqual(['application-set.recreates']);
  });
});
