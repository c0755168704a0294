import { Application } from '../cluster/kinds/argo/Application';
import { ApplicationSet } from '../cluster/kinds/argo/ApplicationSet';
import { AppProject } from '../cluster/kinds/argo/AppProject';
import { ConfigMap } from '../cluster/kinds/core/ConfigMap';
import { Event } from '../cluster/kinds/core/Event';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { fluxSourceKinds } from '../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../cluster/kinds/flux/Kustomization';
import { knownKinds, watchedKinds } from '../cluster/kinds/knownKinds';
import { CSIDriver } from '../cluster/kinds/storage/CSIDriver';
import { PersistentVolume } from '../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { StorageClass } from '../cluster/kinds/storage/StorageClass';
import { ControllerRevision } from '../cluster/kinds/workloads/ControllerRevision';
import { CronJob } from '../cluster/kinds/workloads/CronJob';
import { DaemonSet } from '../cluster/kinds/workloads/DaemonSet';
import { Deployment } from '../cluster/kinds/workloads/Deployment';
import { Pod } from '../cluster/kinds/workloads/Pod';
import { PodDisruptionBudget } from '../cluster/kinds/workloads/PodDisruptionBudget';
import { StatefulSet } from '../cluster/kinds/workloads/StatefulSet';
import { templatedKinds } from '../cluster/kinds/workloads/workloadKinds';
import { operatorKinds } from '../cluster/operators/describedKinds';
import type { Access, AccessVerb } from '../model/Access';
import { mayNeed, type Need, need, type ScopedKind } from './needs';

/** What an action needs of its credential. The Helm chart and `rbac/` are generated from it. */
export interface ActionAccess {
  /**
   * How much of a namespace its plans must see.
   * - `everything`: an object of any kind can hang from what goes.
   * - `workloads`: it only replaces pods, as Kubernetes does at any time. Another kind that is forbidden is a warning.
   * - `claims`: it works on retained data, which is in no namespace.
   */
  sees: 'everything' | 'workloads' | 'claims';
  /** Its writes, and any read that not every plan makes. */
  needs: readonly Need[];
  /** What it may do to custom kinds, besides reading them. */
  onCustomKinds?: readonly AccessVerb[];
}

export const RETAIN_VOLUMES = 'actor.retainVolumes';
export const PAUSE_FOR_ROLLBACK = 'actor.pauseForRollback';
export const EXTRA_KINDS = 'actor.extraKinds';
export const ANY_KIND = 'actor.anyKind';

export const rootKinds = [Application, HelmRelease, Kustomization];
export const rollingKinds = [Deployment, StatefulSet, DaemonSet];

/** What an action that sees only `workloads` cannot plan without. */
const workloadKinds: readonly ScopedKind[] = [
  Pod,
  CronJob,
  ...templatedKinds,
  ControllerRevision,
  PodDisruptionBudget,
  PersistentVolumeClaim,
];

export function isWorkloadKind({
  group,
  kind,
}: Pick<Access, 'group' | 'kind'>): boolean {
  return workloadKinds.some(one => one.group === group && one.kind === kind);
}

const READ = ['get', 'list'] as const;

const readsOfEveryPlan = [
  ...need('list', [Namespace, PersistentVolume]),
  ...mayNeed('get', [Namespace, PersistentVolume]),
  // Who else claims an object, and on whose word, can stand in any namespace.
  ...mayNeed(
    READ,
    [...rootKinds, ApplicationSet, AppProject, StorageClass, CSIDriver],
    { scope: 'cluster' },
  ),
  ...need('list', [PersistentVolumeClaim]),
];

const readsWorkloads = [
  ...need('list', workloadKinds),
  // These can own a workload, or explain why a wait does not end.
  ...mayNeed(
    READ,
    [...watchedKinds, ...operatorKinds].filter(
      kind => kind.namespaced && kind !== ConfigMap,
    ),
  ),
];

/** Never `get`, which on a wildcard reaches `pods/exec` and `nodes/proxy`. One object can be listed by its name. */
const listsEverything: Need = {
  verb: 'list',
  group: '*',
  resource: '*',
  scope: 'namespace',
  optional: false,
};

const getsKnownKinds = knownKinds.flatMap(kind =>
  mayNeed('get', [kind], {
    scope: kind.namespaced ? 'namespace' : 'unlimited',
  }),
);

/** What an action needs before any need of its own. */
export function basicNeeds(sees: ActionAccess['sees']): Need[] {
  return [
    ...readsOfEveryPlan,
    ...(sees === 'claims' ? [] : readsWorkloads),
    ...(sees === 'everything' ? [listsEverything, ...getsKnownKinds] : []),
    ...mayNeed('create', [Event]),
  ];
}

export const retainsVolumes = mayNeed('patch', [PersistentVolume]);

export const savesLogs = mayNeed('get', [Pod], { subresource: 'log' });

export const evictsPods = need('create', [Pod], { subresource: 'eviction' });

/** What an action needs that has Flux make a pass. A source and those who use it can be in different namespaces. */
export const readsSources = mayNeed(READ, fluxSourceKinds, {
  scope: 'cluster',
});

/** Only a pod with an ephemeral claim has a volume to retain, so that is granted apart. */
export const replacesPods: readonly Need[] = [
  ...evictsPods.map(one => ({ ...one, optional: true })),
  ...savesLogs,
  ...retainsVolumes.map(one => ({ ...one, value: RETAIN_VOLUMES })),
];
