import {
  annotated,
  application,
  changed,
  condition,
  crashing,
  deployment,
  job,
  kustomization,
  minutesAgo,
  NOW,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';
import { revisionOf, withPod } from '../../__testUtils__/revisions';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { toRef } from '../../model/Ref';
import { judgeWait } from '../judgeWait';
import { lastSyncOf } from '../waking/argoSteps';

function judged(until, objects) {
  const found = objects.flat().map(slimObject);
  const { state, detail } = judgeWait(
    { verb: 'wait', ref: toRef(found[0]), why: '', until },
    found,
    { now: NOW, startedAt: NOW },
  );
  return `${state}: ${detail}`;
}

describe('the wait for a rollout', () => {
  const web = deployment('web');
  const [old, fresh] = [1, 2].map(number =>
    revisionOf(web, number, `app:${number}`),
  );
  const startedAgo = minutes => ({
    status: { startTime: minutesAgo(minutes) },
  });

  it.each([
    [
      'all is new and ready',
      [web, old, withPod(fresh)],
      /^done: .* runs revision 2, with 1 of 1 pod new/,
    ],
    [
      'its controller is behind',
      [changed(web, { metadata: { generation: 2 } }), old, withPod(fresh)],
      /^waiting/,
    ],
    ['an old pod is left', [web, withPod(old), withPod(fresh)], /^waiting/],
    ['no new pod exists', [web, old, fresh], /^waiting: 0 of 1 new pod ready/],
    [
      'a pod has crashed once',
      [web, old, withPod(fresh, crashing(1))],
      /^waiting: .*exited with code 1/,
    ],
    [
      'a pod keeps crashing',
      [web, old, withPod(fresh, crashing(3))],
      /^failed: .*keeps crashing/,
    ],
    [
      'a first pull has failed',
      [web, old, withPod(fresh, waiting('ErrImagePull'), startedAgo(0.1))],
      /^waiting/,
    ],
    [
      'an image stays missing',
      [web, old, withPod(fresh, waiting('ImagePullBackOff'), startedAgo(2))],
      /^failed: .*cannot start/,
    ],
    [
      'Recreate waits for the old pods to stop',
      [
        changed(web, { spec: { strategy: { type: 'Recreate' } } }),
        changed(old, { spec: { replicas: 0 } }),
      ],
      /^waiting: Its old pods are stopping/,
    ],
    [
      'a third template has come',
      [web, old, fresh, withPod(revisionOf(web, 3, 'app:3'))],
      /^failed: .*another template/,
    ],
    [
      'a third revision has the wanted template',
      [web, old, fresh, withPod(revisionOf(web, 3, 'app:2'))],
      /^done/,
    ],
    [
      'the old template is back',
      [
        web,
        withPod(
          changed(old, annotated({ 'deployment.kubernetes.io/revision': '3' })),
        ),
        fresh,
      ],
      /^failed: Something has put the earlier template/,
    ],
  ])('where %s', (_, objects, expected) => {
    expect(
      judged(
        {
          type: 'rolled-out',
          selector: '',
          from: toRef(slimObject(old)),
          to: toRef(slimObject(fresh)),
        },
        objects,
      ),
    ).toMatch(expected);
  });
});

describe('the wait for Flux', () => {
  const asked = (requested, handled, ...changes) =>
    kustomization(
      'shop',
      annotated({ 'reconcile.fluxcd.io/requestedAt': requested }),
      { status: { lastHandledReconcileAt: handled } },
      ...changes,
    );
  const ready = (status, reason) =>
    withConditions(condition('Ready', status, reason, 'its words'));

  it.each([
    [
      'it is ready from before the request',
      asked('ours', 'earlier'),
      /^waiting/,
    ],
    ['it has handled the request', asked('ours', 'ours'), /^done/],
    ['it has handled a later one', asked('later', 'later'), /^done/],
    [
      'a dependency is behind',
      asked('ours', 'ours', ready('False', 'DependencyNotReady')),
      /^waiting: .*its words/,
    ],
    [
      'the build has failed',
      asked('ours', 'ours', ready('False', 'BuildFailed')),
      /^failed: .*its words/,
    ],
    [
      'it is suspended again',
      asked('ours', 'ours', { spec: { suspend: true } }),
      /^failed: Something has suspended/,
    ],
  ])('where %s', (_, object, expected) => {
    expect(judged({ type: 'reconciled', token: 'ours' }, [object])).toMatch(
      expected,
    );
  });
});

describe('the wait for Argo CD', () => {
  const withSync = (minutes, phase, ...changes) =>
    application(
      'shop',
      {
        status: {
          operationState: {
            phase,
            startedAt: minutesAgo(minutes),
            message: 'its words',
          },
        },
      },
      ...changes,
    );
  const before = withSync(30, 'Succeeded');
  const lastSync = lastSyncOf(slimObject(before));
  const drifted = {
    status: {
      sync: { status: 'OutOfSync' },
      resources: [{ kind: 'Deployment', name: 'web', status: 'OutOfSync' }],
    },
  };

  it.each([
    ['only the earlier sync has succeeded', before, false, /^waiting/],
    [
      'a sync is being retried',
      withSync(1, 'Running', { operation: {} }),
      false,
      /^waiting: .*its words/,
    ],
    ['a sync has failed', withSync(1, 'Failed'), false, /^failed: .*its words/],
    ['a sync has succeeded', withSync(1, 'Succeeded'), false, /^done/],
    ['none is due', before, true, /^done: .*in sync/],
    [
      'self-healing backs off',
      changed(before, drifted, {
        spec: { syncPolicy: { automated: { selfHeal: true } } },
      }),
      true,
      /^waiting/,
    ],
    [
      'none will come',
      changed(before, drifted),
      true,
      /^done: .*will not sync it by itself/,
    ],
  ])('where %s', (_, object, ifDue, expected) => {
    expect(judged({ type: 'synced', lastSync, ifDue }, [object])).toMatch(
      expected,
    );
  });

  it('fails a refresh that ends in an error, so that nothing is synced on the strength of it', () => {
    const broken = application('shop', {
      status: {
        conditions: [
          { type: 'ComparisonError', message: 'repository not found' },
        ],
      },
    });
    expect(judged({ type: 'refreshed' }, [broken])).toMatch(
      /^failed: .*repository not found/,
    );
    expect(
      judged({ type: 'refreshed' }, [
        changed(broken, annotated({ 'argocd.argoproj.io/refresh': 'hard' })),
      ]),
    ).toMatch(/^waiting/);
  });
});

it('does not call a Job failed that has gone since it was resumed', () => {
  const step = {
    verb: 'wait',
    ref: toRef(slimObject(job('train'))),
    why: '',
    until: { type: 'observed' },
  };
  expect(judgeWait(step, [], { now: NOW, startedAt: NOW }).state).toBe(
    'unknown',
  );
});
