import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import { Secret } from '../../cluster/kinds/core/Secret';
import { named } from '../../cluster/kinds/named';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import {
  contentOf,
  type PlainRelease,
  releaseNamed,
} from '../../cluster/plainReleasesIn';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { code, listed, sentences } from '../../model/util/wording';
import type { Confirmed } from '../draft/Confirmed';
import type { Draft } from '../draft/Draft';

const NO_RECORD = 'no-helm-record';

function stayingNameOf({ name }: PlainRelease): string {
  return `helm-release/${name}`;
}

/** What a confirmed plan says of a release. It has not seen one that GitOps objects hid then, and no plan of an earlier version has. */
export function confirmedFateOf(
  { plan }: Confirmed,
  release: PlainRelease,
): 'goes' | 'stays' | 'unrecorded' | 'unseen' {
  const isRecord = ({ kind, cluster, namespace, name }: Ref) =>
    kind === Secret.kind &&
    cluster === release.cluster &&
    namespace === release.namespace &&
    name.replace(/\.v\d+$/, '') === `sh.helm.release.v1.${release.name}`;
  if (plan.removes.some(isRecord)) return 'goes';
  if (plan.unknownEffects.some(({ name }) => name === stayingNameOf(release)))
    return 'stays';
  return plan.warnings.some(note => note.code === NO_RECORD)
    ? 'unrecorded'
    : 'unseen';
}

/** Says where the removal of a whole release differs from `helm uninstall`, and what both leave. */
export function noteWhatHelmWouldDo(
  draft: Draft,
  release: PlainRelease,
  unselected: ClusterObject[],
): void {
  const [newest] = release.revisions;
  const { hooks = [], bringsDefinitions } = contentOf(newest) ?? {};
  draft.warn(
    'helm-release-goes',
    `${releaseNamed(release)} goes whole, with ${listed([
      ...unselected.map(named),
      'its history',
    ])}. Stop the pipeline that deploys it, or its next run installs it again.`,
  );
  for (const { kind, name, events } of hooks) {
    const skipped = events.filter(event => event.endsWith('-delete'));
    if (skipped.length > 0 && newest.status !== 'uninstalled')
      draft.cannotForesee(
        `${kind}/${name}`,
        `${kind} ${code(name)} is a ${listed(skipped)} hook of ${releaseNamed(
          release,
        )}, and will not run: only Helm runs hooks. What it would clean up stays. If that matters, declare it as a teardown Job first.`,
      );
  }
  const elsewhere = hooks.filter(
    ({ kind, namespace = release.namespace }) =>
      namespace !== release.namespace || /^Cluster|Configuration$/.test(kind),
  );
  if (elsewhere.length > 0)
    draft.warn(
      'hooks-left',
      `What the hooks of ${releaseNamed(
        release,
      )} have left outside its namespace stays: ${listed(
        elsewhere.map(named),
      )}.`,
    );
  if (bringsDefinitions)
    draft.warn(
      'definitions-left',
      `The definitions from the ${code('crds/')} folder of ${releaseNamed(
        release,
      )} stay, as they do after ${code('helm uninstall')}.`,
    );
}

export function noteReleaseStays(
  draft: Draft,
  release: PlainRelease,
  why: string,
  going: ClusterObject[],
): void {
  if (going.length === 0) return;
  draft.cannotForesee(
    stayingNameOf(release),
    `${releaseNamed(release)} stays, because ${why}. Unless you take ${listed(
      going.map(named),
    )} out of its chart, the next ${code(
      'helm upgrade',
    )} brings the component back.`,
  );
}

/** For objects that name a release which has no record of them. `left` is those of them that the plan does not take. */
export function noteUnrecorded(
  draft: Draft,
  release: PlainRelease,
  left: ClusterObject[],
): void {
  const graph = draft.graph.of(release);
  const { name, namespace, revisions } = release;
  const isInConfigMaps = graph
    .listIn(ConfigMap, namespace)
    .some(({ labels }) => labels.owner === 'helm' && labels.name === name);
  const running = left.filter(
    object => isWorkload(object) && object.namespace === namespace,
  );
  if (isInConfigMaps)
    draft.block(
      'not-applicable',
      `Helm keeps the records of ${releaseNamed(
        release,
      )} in ConfigMaps, which are not read here. Protect its data, and use ${code(
        'helm uninstall',
      )}.`,
    );
  else if (graph.isFromFile && graph.list(Secret).length === 0)
    draft.block(
      'incomplete-read',
      `The plan needs Helm's records of ${releaseNamed(
        release,
      )}, and the input holds no Secret. Add those of namespace ${code(
        namespace,
      )} that are labelled ${code('owner=helm')}.`,
    );
  else if (running.length > 0)
    draft.block(
      'outside-inventory',
      `No record of ${releaseNamed(release)} proves that it holds ${listed(
        running.map(named),
      )}, which would go on running. Label that for the component, or remove it first.`,
      running[0],
    );
  else if (revisions.length === 0)
    draft.warn(
      NO_RECORD,
      sentences(
        `Helm has no record of ${releaseNamed(
          release,
        )}, so only what is selected goes.`,
        left.length > 0 &&
          `These name the release too, and stay: ${listed(left.map(named))}.`,
      ),
    );
}
