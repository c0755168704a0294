import { alarmsOf, onlyAlarmOf } from '../../__testUtils__/diagnose';
import {
  annotated,
  application,
  appProject,
  claim,
  deletedAgo,
  exited,
  job,
  jobFailedWith,
  minutesAgo,
  mounting,
  ownedBy,
  pod,
  trackedBy,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const PRE = 'pre-delete-finalizer.argocd.argoproj.io';
const POST = 'post-delete-finalizer.argocd.argoproj.io';

const deleting = (minutes, finalizers, ...more) => [
  application('shop', deletedAgo(minutes, ...finalizers), ...more),
  appProject('default'),
];
const error = (message, minutes = 9) =>
  withConditions({
    type: 'DeletionError',
    message,
    lastTransitionTime: minutesAgo(minutes),
  });
const hookFailed = error('PreDelete hook(s) failed: shop/backup');
const hook = (annotations, ...more) =>
  trackedBy('shop', job('backup', annotated(annotations), ...more));
const preDelete = { 'argocd.argoproj.io/hook': 'PreDelete' };

describe('an Application that waits for a delete hook', () => {
  it.each([
    ['PreDelete', preDelete, [CASCADE, PRE]],
    ['Helm’s pre-delete', { 'helm.sh/hook': 'pre-delete' }, [CASCADE, PRE]],
    ['PostDelete', { 'argocd.argoproj.io/hook': 'PostDelete' }, [POST]],
  ])('leads to the cause of its %s Job', (_, annotations, finalizers) => {
    const backup = hook(annotations);
    expect(
      onlyAlarmOf([
        deleting(2, finalizers),
        backup,
        pod('backup-1', ownedBy(backup), waiting('ImagePullBackOff')),
      ]),
    ).toMatchObject({
      code: 'pod.image-pull',
      chain: [
        'Application/argocd/shop',
        'Job/shop/backup',
        'Pod/shop/backup-1',
      ],
    });
  });

  it('names a hook that only runs, once that has taken long', () => {
    const backup = hook(preDelete);
    const running = [backup, pod('backup-1', ownedBy(backup))];
    expect(alarmsOf([deleting(2, [CASCADE, PRE]), running])).toEqual([]);
    expect(
      onlyAlarmOf([deleting(9, [CASCADE, PRE]), running]).summary,
    ).toContain('its PreDelete hook, Job `backup`');
  });

  it('is one finding while a failed hook is created again and again', () => {
    const root = deleting(10, [CASCADE, PRE, `${PRE}/cleanup`], hookFailed);
    const failed = onlyAlarmOf([root, hook(preDelete, jobFailedWith())]);
    expect(failed.chain).toContain('Job/shop/backup');
    expect(onlyAlarmOf([root]).id).toBe(failed.id);
  });
});

describe('a DeletionError', () => {
  const held = [
    trackedBy(
      'shop',
      claim('data', deletedAgo(5, 'kubernetes.io/pvc-protection')),
    ),
    pod('done', exited(0), { spec: mounting('data') }),
  ];

  it.each([
    ['about hooks that have passed since', hookFailed],
    ['from before the cascade went on', error('connection refused')],
  ])('%s is ignored', (_, stale) => {
    expect(onlyAlarmOf([deleting(10, [CASCADE], stale), held]).code).toBe(
      'deletion.claim-held',
    );
  });

  it('about hooks is ignored once only their clean-up is left', () => {
    expect(
      alarmsOf([deleting(2, [CASCADE, `${PRE}/cleanup`], hookFailed)]),
    ).toEqual([]);
  });

  it('from after the last delete counts', () => {
    expect(
      alarmsOf([deleting(10, [CASCADE], error('forbidden', 2)), held]).map(
        ({ code }) => code,
      ),
    ).toContain('deletion.cascade-halted');
  });
});
