import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { openFailureOf } from '../../cluster/health/gitops/openFailureOf';
import { fluxFailureOf } from '../../cluster/kinds/flux/fluxHealth';
import {
  type FluxSource,
  fluxSourceKinds,
} from '../../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { sourceOf } from '../../cluster/kinds/flux/sourceOf';
import { titled } from '../../cluster/kinds/named';
import type { ClusterObject, Condition } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { reachable } from '../../model/util/collections';
import { trueCondition } from '../../model/util/conditions';
import { hasLasted } from '../../model/util/time';
import { code, excerpt, sentences } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { offerReconcile } from './offerReconcile';
import { FETCH_GRACE } from './sourceNotReady';

function adviceFor(
  { kind, spec }: FluxSource,
  { reason = '', message = '' }: Condition,
): string {
  if (/Verification/.test(reason))
    return 'Sign the revision with a trusted key, or add the new key to the Secret under `spec.verify`.';
  if (/auth|denied|\b40[13]\b/i.test(`${reason} ${message}`))
    return 'Renew the credentials in the Secret that `spec.secretRef` names, and check that they may read this address.';
  if (kind === 'HelmChart')
    return `Check that the repository has the chart ${code(
      spec.chart ?? '',
    )} in version ${code(
      spec.version ?? '*',
    )}, and correct the HelmRelease that asks for it.`;
  return 'Check the address, that the branch, tag or version exists, and that source-controller can reach it.';
}

/** They go on with the last revision, and say nothing of it themselves. One that is suspended wants no other. */
function usersOf(graph: ClusterGraph, source: FluxSource): ClusterObject[] {
  return [
    ...reachable<ClusterObject>([source], one =>
      graph.sourcesOf(one, 'sourcedFrom'),
    ),
  ]
    .filter(one => HelmRelease.is(one) || Kustomization.is(one))
    .filter(({ spec }) => !spec.suspend);
}

export const sourceFailed = defineRule({
  id: 'flux-source-failed',
  kinds: fluxSourceKinds,
  entries: {
    'source.failed': {
      title: 'A Flux source cannot be fetched',
      meaning:
        'A repository, bucket or chart is stalled, or has failed for 3 minutes. It shows on the releases and Kustomizations that use it, also while they run its last revision.',
      causes: [
        'Expired credentials.',
        'A wrong address, branch, tag, chart or version.',
        'A signature that does not verify.',
      ],
      fix: 'Correct the source or its Secret. What waits for it goes on by itself.',
    },
  },
  check(source, context) {
    const { graph, now } = context;
    const failure = fluxFailureOf(source);
    if (!failure || source.spec.suspend || source.deletionTimestamp)
      return undefined;
    const since = openFailureOf(source, context)?.since;
    const repository = sourceOf(source);
    const missing = repository && graph.isAbsent(repository) && repository;
    const stands =
      trueCondition(source, 'Stalled') || hasLasted(since, FETCH_GRACE, now);
    return {
      code: 'source.failed',
      severity: 'warning',
      role: stands ? 'symptom' : 'echo',
      subject: source,
      waitsOn: graph.targetsOf(source, 'sourcedFrom'),
      showsOn: stands ? usersOf(graph, source) : [],
      cause: missing ? refKey(missing) : undefined,
      summary: missing
        ? `${missing.kind} ${code(
            `${missing.namespace}/${missing.name}`,
          )} does not exist, so no chart can be fetched from it.`
        : sentences(
            `${titled(source)} cannot be fetched${
              failure.message ? `: ${excerpt(failure.message, 240)}` : ''
            }.`,
            source.status.artifact &&
              'What uses it stays on the last revision that arrived.',
          ),
      evidence: [
        ...conditionFacts(failure),
        ...fact('Address', source.spec.url),
      ],
      advice: missing
        ? 'Correct the kind, name and namespace of the source reference, or add the source.'
        : `${adviceFor(source, failure)} What waits for it goes on by itself.`,
      actions: offerReconcile(
        source,
        !missing && !trueCondition(source, 'Stalled'),
      ),
      since,
    };
  },
});
