import { isAboutSource } from '../../cluster/kinds/flux/fluxHealth';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { sourceOf } from '../../cluster/kinds/flux/sourceOf';
import { named, titled } from '../../cluster/kinds/named';
import { refKey } from '../../model/Ref';
import { conditionOf } from '../../model/util/conditions';
import { hasLasted, MINUTE } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

/** A new source takes a moment to be fetched. */
export const FETCH_GRACE = 3 * MINUTE;

export const sourceNotReady = defineRule({
  id: 'flux-source-not-ready',
  kinds: [HelmRelease, Kustomization],
  entries: {
    'kustomization.source-not-ready': {
      title: 'The source does not deliver',
      meaning:
        'The Kustomization has waited more than 3 minutes for its source, and the source has no finding of its own.',
      causes: [
        'The source does not exist.',
        'It is suspended and was never fetched.',
      ],
      fix: 'Correct the reference, or resume the source.',
    },
    'helm-release.source-not-ready': {
      title: 'The chart does not arrive',
      meaning:
        'The release has waited more than 3 minutes for its source, and the source has no finding of its own.',
      causes: [
        'The source does not exist.',
        'The chart or its version does not.',
      ],
      fix: 'Correct the reference. Flux goes on by itself.',
    },
  },
  check(object, { graph, now }) {
    const ready = conditionOf(object, 'Ready');
    if (
      !ready ||
      !isAboutSource(ready) ||
      object.spec.suspend ||
      object.deletionTimestamp
    )
      return undefined;
    const source = sourceOf(object);
    const isMissing = source && graph.isAbsent(source);
    const sources = graph.targetsOf(object, 'sourcedFrom');
    return {
      code: HelmRelease.is(object)
        ? 'helm-release.source-not-ready'
        : 'kustomization.source-not-ready',
      severity: 'warning',
      role: hasLasted(ready.lastTransitionTime, FETCH_GRACE, now)
        ? 'symptom'
        : 'echo',
      subject: object,
      chain: sources,
      waitsOn: sources,
      cause: source && refKey(source),
      title:
        source &&
        `${titled(source)} ${
          isMissing ? 'does not exist' : 'does not deliver'
        }.`,
      summary: isMissing
        ? `${titled(object)} cannot be applied: its source, ${
            source.kind
          } ${code(`${source.namespace}/${source.name}`)}, does not exist.`
        : `${titled(object)} cannot be applied until its source${
            source ? `, ${named(source)},` : ''
          } delivers.`,
      evidence: conditionFacts(ready),
      advice: isMissing
        ? 'Correct the kind, name and namespace of the source reference, or add the source.'
        : 'Check the address and credentials of the source, and the name and version that are asked of it. Flux goes on by itself once it delivers; forcing it does not help.',
      since: ready.lastTransitionTime,
    };
  },
});
