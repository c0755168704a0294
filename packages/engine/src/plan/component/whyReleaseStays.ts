import { isKeptByHelm } from '../../cluster/cascade';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named } from '../../cluster/kinds/named';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import {
  isWorkload,
  templatedKinds,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { PlainRelease } from '../../cluster/plainReleasesIn';
import { entriesOf, provenObjectsOf } from '../../cluster/provenObjectsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';
import { isDefined } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

export interface Selected {
  /** What was named or selected, and what an earlier removal has left. */
  seeds: ReadonlySet<ClusterObject>;
  id: string | undefined;
}

export function isKeptBy(
  graph: ClusterGraph,
  release: PlainRelease,
  object: ClusterObject,
): boolean {
  return (
    provenObjectsOf(graph, release).get(object)?.kept || isKeptByHelm(object)
  );
}

/** A Job says nothing, since it ends and may then be removed. */
function listsLastingWorkload(release: PlainRelease): boolean {
  const kinds = [CronJob, ...templatedKinds.filter(kind => kind !== Job)].map(
    kindKey,
  );
  return entriesOf(release).some(
    entry => !entry.kept && kinds.includes(kindKey(entry)),
  );
}

/** What a release runs: its workloads, then what it has a controller run. */
export function appsOf(
  graph: ClusterGraph,
  release: PlainRelease,
): ClusterObject[] {
  const objects = [...provenObjectsOf(graph, release).keys()].filter(
    object => !isKeptBy(graph, release, object),
  );
  return [
    ...objects.filter(isWorkload),
    ...objects.filter(one => isGitOpsRoot(one) || isCustomKind(one)),
  ];
}

function ofOtherComponents(
  { graph, request }: Draft,
  apps: ClusterObject[],
  { seeds, id }: Selected,
): string[] {
  const labelled = apps.flatMap(app => {
    const label = [app, ...podsOf(graph, app)]
      .map(({ labels }) => labels[ID_LABEL])
      .find(isDefined);
    return label ? [{ app, label }] : [];
  });
  // With no entity to go by, a target without the label is taken for a part of the release's one component.
  const ownId =
    id ??
    labelled.find(({ app }) => seeds.has(app))?.label ??
    (request.entity ? undefined : labelled[0]?.label);
  return labelled
    .filter(({ app, label }) => !seeds.has(app) && label !== ownId)
    .map(({ app, label }) => `${named(app)} of the component ${code(label)}`);
}

/** Why the component is only a part of the release, if it is. */
export function whyReleaseStays(
  draft: Draft,
  release: PlainRelease,
  selected: Selected,
): string | undefined {
  const { graph } = draft;
  const { seeds, id } = selected;
  const apps = appsOf(graph, release);
  const others = ofOtherComponents(draft, apps, selected);
  if (others.length > 0) return `it also holds ${listed(others)}`;
  if (release.revisions.some(({ secret }) => seeds.has(secret)))
    return undefined;

  const workloads = apps.filter(isWorkload);
  if (workloads.length > 0)
    return workloads.some(workload => seeds.has(workload))
      ? undefined
      : 'none of its workloads is part of the component';
  if (apps.length === 0 && listsLastingWorkload(release)) return undefined;
  // A chart without workloads is often a list, with an Application, a database or a Secret for each of many components.
  const unselected = (
    apps.length > 0 ? apps : [...provenObjectsOf(graph, release).keys()]
  ).filter(one => !seeds.has(one) && !(id && one.labels[ID_LABEL] === id));
  return unselected.length > 0
    ? `the component does not include its ${listed(unselected.map(named))}`
    : undefined;
}
