import { alarmsOf, onlyAlarmOf } from '../../__testUtils__/diagnose';
import { box, clusterRole } from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  application,
  appliedBy,
  builder,
  deletedAgo,
  deployment,
  event,
  helmRelease,
  inNamespace,
  kustomization,
  labelled,
  minutesAgo,
  namespace,
  ofEntity,
  ownedBy,
  service,
  trackedBy,
} from '../../__testUtils__/objects';
import { createdAgo } from '../../__testUtils__/workloads';

const argo = application('other');
const flux = kustomization('other');
const tracked = (...changes) =>
  trackedBy('gone', deployment('web', ...changes));
const released = (...changes) =>
  deployment('web', appliedBy(helmRelease('gone')), ...changes);
const ofRelease = annotated({
  'meta.helm.sh/release-name': 'mesh',
  'meta.helm.sh/release-namespace': 'mesh',
});

describe('outlivedParent', () => {
  it.each([
    ['an Application', 'workload', [argo, tracked()]],
    ['a HelmRelease', 'workload', [flux, released()]],
    [
      'a Kustomization',
      'workload',
      [flux, deployment('web', appliedBy(kustomization('gone')))],
    ],
    [
      'a custom resource',
      'workload',
      [box('other'), deployment('web', ownedBy(box('gone')))],
    ],
    [
      'a custom resource that says deleted',
      'workload',
      [
        box('a', { status: { phase: 'Deleted' } }),
        deployment('web', ownedBy(box('a'))),
      ],
    ],
    ['an app of apps', 'application', [trackedBy('gone', application('web'))]],
    [
      'the owner of an Application',
      'application',
      [box('other'), application('web', ownedBy(box('gone')))],
    ],
    ['a release’s namespace', 'leftovers', [clusterRole('mesh', ofRelease)]],
  ])('finds what outlived %s', (_, code, raws) => {
    expect(onlyAlarmOf(raws).code).toBe(`zombie.${code}`);
  });

  it.each([
    ['no Argo CD here', [tracked()]],
    ['no Flux here', [released()]],
    [
      'an Argo CD that only deploys elsewhere',
      [
        application('other', {
          spec: { destination: { server: 'https://far.test' } },
        }),
        tracked(),
      ],
    ],
    [
      'a cluster registered with another Argo CD',
      [
        argo,
        tracked(),
        builder('v1', 'ServiceAccount')(
          'argocd-manager',
          inNamespace('kube-system'),
        ),
      ],
    ],
    [
      'Flux labels from another cluster',
      [
        flux,
        deployment('web', appliedBy(kustomization('apps', inNamespace('hub')))),
      ],
    ],
    [
      'the instance label',
      [
        argo,
        deployment('web', labelled({ 'app.kubernetes.io/instance': 'gone' })),
      ],
    ],
    ['a child that arrived first', [argo, tracked(createdAgo(1))]],
    [
      'a removal in progress',
      [
        argo,
        tracked(),
        trackedBy('gone', service('web', deletedAgo(1, 'a.test/b'))),
      ],
    ],
    [
      'a parent that has only just gone',
      [flux, released(), event(helmRelease('gone'), 'UninstallSucceeded', '')],
    ],
    [
      'Delete=false',
      [
        argo,
        tracked(
          annotated({ 'argocd.argoproj.io/sync-options': 'Delete=false' }),
        ),
      ],
    ],
    [
      'the keep policy',
      [flux, released(annotated({ 'helm.sh/resource-policy': 'keep' }))],
    ],
    [
      'disabled pruning',
      [
        flux,
        released(labelled({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' })),
      ],
    ],
    ['zero replicas', [argo, tracked({ spec: { replicas: 0 } })]],
    ['a takeover', [argo, flux, tracked(appliedBy(flux))]],
    [
      'an owner of a kind that was not read',
      [deployment('web', ownedBy(box('gone')))],
    ],
    [
      'an owner in another namespace',
      [box('a'), application('web', ownedBy(box('a')))],
    ],
    [
      'a plain Helm release',
      [namespace('mesh'), clusterRole('mesh', ofRelease)],
    ],
  ])('is quiet about %s', (_, raws) => {
    expect(alarmsOf(raws)).toEqual([]);
  });

  it('is quiet where the parent’s kind could not be read', () => {
    expect(alarmsOf([flux, released()], { unread: ['HelmRelease'] })).toEqual(
      [],
    );
  });

  it('makes one finding for each parent', () => {
    const finding = onlyAlarmOf([
      argo,
      tracked(),
      trackedBy('gone', deployment('api')),
      trackedBy('gone', service('web')),
    ]);
    expect(finding.affectedCount).toBe(3);
  });

  it('finds a workload whose entity has long left the catalog', () => {
    const raws = [deployment('web', ofEntity('web'))];
    const left = minutes => ({
      observations: {
        departedEntities: new Map([
          [
            'web',
            { entityRef: 'component:default/web', since: minutesAgo(minutes) },
          ],
        ]),
      },
    });
    expect(alarmsOf(raws)).toEqual([]);
    expect(onlyAlarmOf(raws, left(20)).code).toBe('zombie.entity-gone');
  });
});
