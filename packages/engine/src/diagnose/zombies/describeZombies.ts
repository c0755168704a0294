import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Application } from '../../cluster/kinds/argo/Application';
import { named } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef, refKey } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { capitalized, code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { isRunning } from './isRunning';
import type { LostParent } from './lostParentOf';

export const describeZombiesEntries = {
  'zombie.workload': {
    title: 'A workload outlived its parent',
    meaning:
      'The workload still runs, but its Application, HelmRelease, Kustomization or parent custom resource has gone or reports that it is deleted. It is not reported if it is less than 5 minutes old, if its removal made progress in the last 5 minutes, if it is marked to be kept, or if its parent may be in another cluster.',
    causes: [
      'The Application had no resources finalizer.',
      'The Flux object was suspended, or did not prune.',
      'An operator did not clean up.',
    ],
    fix: 'Restore the parent, or delete what is left after setting its volumes to Retain.',
  },
  'zombie.application': {
    title: 'An Application outlived its parent',
    meaning:
      'The custom resource, ApplicationSet or Application that made it has gone, and it still deploys.',
    causes: [
      'The parent was deleted without a cascade.',
      'The parent’s operator did not clean up.',
    ],
    fix: 'Restore the parent. Or set its volumes to Retain, add the resources finalizer and then delete the Application.',
  },
  'zombie.leftovers': {
    title: 'Cluster-wide objects outlived their release',
    meaning:
      'Roles, webhooks or other cluster-scoped objects name a release, Kustomization or Application that has gone. CRDs, namespaces and volumes are left out.',
    causes: ['The namespace was deleted before the release was uninstalled.'],
    fix: 'Delete them by name. Next time delete the release first and the namespace last.',
  },
} satisfies Entries;
type Code = keyof typeof describeZombiesEntries;

const MAX_SHOWN = 20;

const whyLeft: Record<LostParent['link'], string> = {
  'tracking id':
    'Argo CD removes what an Application deployed only if it has the finalizer `resources-finalizer.argocd.argoproj.io` when it is deleted; `prune` makes no difference.',
  'Flux labels':
    'Flux leaves everything behind when the object is suspended as it is deleted, when its service account has gone first, or when pruning is off.',
  'Helm annotations':
    'The namespace was deleted before the release was uninstalled. Next time delete the release first, check that its objects have gone, and delete the namespace last.',
  'owner reference':
    'Its parent’s deletion did not reach it: look at the log of the parent’s operator and of the garbage collector.',
};

export function survivorFacts(survivors: ClusterObject[]) {
  return fact(
    'Left behind',
    survivors.slice(0, MAX_SHOWN).map(formatRef).join(', '),
  );
}

export function subjectsAre(objects: ClusterObject[]): string {
  return `${capitalized(listed(objects.map(named)))} ${
    objects.length > 1 ? 'are' : 'is'
  }`;
}

/** One problem for all that a parent has left, or none if nothing of it runs or reaches across the cluster. */
export function describeZombies(
  { ref, link, remains, since }: LostParent,
  survivors: ClusterObject[],
  graph: ClusterGraph,
): Problem<Code> | undefined {
  const parent = `${
    link === 'Helm annotations' ? 'Helm release' : ref.kind
  } ${code(ref.name)}`;
  const fate = remains ? 'reports that it is deleted' : 'no longer exists';
  const shared = (subject: ClusterObject, below: ClusterObject[] = []) =>
    ({
      severity: 'warning',
      stops: 'nothing',
      subject,
      chain: [...below.slice(0, 1), ...(remains ? [remains] : [])],
      involves: unique([...survivors, ...below, ...(remains ? [remains] : [])]),
      cause: refKey(ref),
      evidence: [
        ...fact(`Parent, by ${link}`, formatRef(ref)),
        ...survivorFacts(survivors),
      ],
      advice: sentences(
        whyLeft[link],
        'If these are still wanted, restore the parent, which takes them over again. Otherwise delete them, after setting any volume that holds data to Retain. Do not sweep by `app.kubernetes.io/instance`, which other tools set too.',
      ),
      since,
    } satisfies Partial<Problem<Code>>);

  const applications = survivors.filter(Application.is);
  if (applications.length > 0) {
    const deployed = applications
      .flatMap(application => graph.targetsOf(application, 'manages'))
      .filter(isRunning);
    return {
      ...shared(applications[0], deployed),
      code: 'zombie.application',
      summary: sentences(
        `${subjectsAre(
          applications,
        )} still there, although the parent, ${parent}, ${fate}.`,
        deployed.length > 0 && `${subjectsAre(deployed)} still running.`,
      ),
    };
  }
  const running = survivors.filter(isRunning);
  if (running.length > 0)
    return {
      ...shared(running[0]),
      code: 'zombie.workload',
      summary: `${subjectsAre(
        running,
      )} still running, although ${parent} ${fate}.`,
    };
  const clusterWide = survivors.filter(({ namespace }) => !namespace);
  if (clusterWide.length === 0 || link === 'owner reference') return undefined;
  return {
    ...shared(clusterWide[0]),
    code: 'zombie.leftovers',
    summary: `${subjectsAre(
      clusterWide,
    )} left in the cluster, although ${parent} ${fate}.`,
  };
}
