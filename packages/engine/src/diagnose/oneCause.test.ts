import { alarmsOf, onlyAlarmOf, reportOf } from '../__testUtils__/diagnose';
import { notReady, unavailable } from '../__testUtils__/gitOpsObjects';
import {
  annotated,
  apiService,
  application,
  appliedBy,
  changed,
  claim,
  condition,
  deletedAgo,
  deployment,
  exited,
  helmRelease,
  job,
  jobFailedWith,
  kustomization,
  labelled,
  mounting,
  namespace,
  node,
  ofEntity,
  ownedBy,
  pod,
  replicaSet,
  service,
  trackedBy,
  waiting,
  withConditions,
} from '../__testUtils__/objects';
import { unscheduled, withPodSpec } from '../__testUtils__/workloads';

const badImage = waiting('ImagePullBackOff');
const stalled = changed(
  unavailable,
  withConditions(condition('Progressing', 'False', 'ProgressDeadlineExceeded')),
);
const exhausted = message =>
  withConditions(
    condition('Stalled', 'True', 'RetriesExceeded'),
    condition('Ready', 'False', 'UpgradeFailed', message),
  );
const kindsOf = ({ chain }) => chain.map(ref => ref.split('/')[0]);

describe('one cause behind objects of several kinds', () => {
  it('leads through the workload to a claim that the release also holds', () => {
    const layer = kustomization('apps', notReady('HealthCheckFailed'));
    const release = helmRelease(
      'web',
      appliedBy(layer),
      exhausted('timed out'),
    );
    const web = deployment(
      'web',
      appliedBy(release),
      stalled,
      withPodSpec(mounting('data')),
    );
    const data = claim('data', appliedBy(release), {
      spec: { volumeName: undefined, storageClassName: 'fast' },
      status: { phase: 'Pending' },
    });
    const alarm = onlyAlarmOf([
      layer,
      release,
      web,
      data,
      changed(unscheduled(mounting('data')), ownedBy(web)),
    ]);
    expect(kindsOf(alarm)).toEqual([
      'Kustomization',
      'HelmRelease',
      'Deployment',
      'Pod',
      'PersistentVolumeClaim',
    ]);
  });

  it('starts at the Application whose Deployment has stalled', () => {
    const web = trackedBy('shop', deployment('web', stalled));
    const shop = application('shop', {
      status: { health: { status: 'Degraded' } },
    });
    expect(
      kindsOf(onlyAlarmOf([shop, web, pod('web-1', ownedBy(web), badImage)])),
    ).toEqual(['Application', 'Deployment', 'Pod']);
  });

  it('finds the Deployment of a pod where ReplicaSets were not read', () => {
    const objects = [
      deployment('web', stalled),
      pod('web-5d9c-x', ownedBy(replicaSet('web-5d9c')), badImage),
    ];
    expect(kindsOf(onlyAlarmOf(objects, { unread: ['ReplicaSet'] }))).toEqual([
      'Deployment',
      'Pod',
    ]);
  });

  it('follows a failed Helm hook to its Job', () => {
    const hook = job(
      'migrate',
      annotated({ 'helm.sh/hook': 'pre-upgrade' }),
      jobFailedWith(),
    );
    const release = helmRelease(
      'web',
      exhausted(
        'pre-upgrade hooks failed: job migrate failed: BackoffLimitExceeded',
      ),
    );
    expect(
      kindsOf(
        onlyAlarmOf([
          release,
          hook,
          pod('migrate-1', ownedBy(hook), exited(3)),
        ]),
      ),
    ).toEqual(['HelmRelease', 'Job', 'Pod']);
  });

  const stuckNamespace = namespace(
    'old',
    deletedAgo(60),
    withConditions(
      condition(
        'NamespaceDeletionDiscoveryFailure',
        'True',
        'DiscoveryFailed',
        'metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1',
      ),
    ),
  );

  it('follows a dead API to the pod behind its Service', () => {
    const alarm = onlyAlarmOf([
      stuckNamespace,
      apiService(
        'v1beta1.metrics.k8s.io',
        { spec: { service: { namespace: 'shop', name: 'metrics' } } },
        withConditions(condition('Available', 'False')),
      ),
      service('metrics', { spec: { selector: { app: 'metrics' } } }),
      pod('metrics', labelled({ app: 'metrics' }), badImage),
    ]);
    expect(alarm.code).toBe('api-service.unavailable');
    expect(kindsOf(alarm)).toEqual(['Namespace', 'APIService', 'Pod']);
  });

  it('names an API once, however often the namespace does', () => {
    const { summary } = onlyAlarmOf([stuckNamespace], {
      unread: ['APIService'],
    });
    expect(summary.match(/v1beta1\.metrics/g)).toHaveLength(1);
  });

  it('joins Jobs with the same impossible selector, and no others', () => {
    const waiter = (name, dedicated) => {
      const owner = job(name, { status: { active: 1 } });
      return [
        owner,
        changed(
          unscheduled({ nodeSelector: { dedicated } }),
          { metadata: { name, uid: name } },
          ownedBy(owner),
        ),
      ];
    };
    const same = [node('node-1'), waiter('a', 'batch'), waiter('b', 'batch')];
    expect(onlyAlarmOf(same).affects).toEqual(
      expect.arrayContaining(['Job/shop/a', 'Job/shop/b']),
    );
    expect(alarmsOf([...same, waiter('c', 'gpu')])).toHaveLength(2);
  });

  it('joins pods that wait for the same finalizer', () => {
    const pods = ['a', 'b'].map(name =>
      pod(name, deletedAgo(30, 'example.test/drain')),
    );
    expect(onlyAlarmOf(pods).affectedCount).toBe(2);
  });

  it('joins pods on a dead node whose condition has no time', () => {
    const dead = node(
      'node-1',
      withConditions({ type: 'Ready', status: 'Unknown' }),
    );
    const pods = ['a', 'b'].map(name => pod(name, notReady('')));
    expect(onlyAlarmOf([dead, pods]).code).toBe('node.not-ready');
  });

  it('keeps its identity when the pod is replaced', () => {
    const web = deployment('web', ofEntity('web'), stalled);
    const [before, after] = ['web-1', 'web-2'].map(name =>
      reportOf([web, pod(name, ownedBy(web), badImage)], {
        id: 'web',
      }).findings.map(({ id }) => id),
    );
    expect(before).toHaveLength(1);
    expect(after).toEqual(before);
  });
});
