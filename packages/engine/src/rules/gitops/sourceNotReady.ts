import { conditionFacts } from '../../evaluation/evidence';
import { defineRule } from '../../evaluation/Rule';
import { sourceOf } from '../../graph/references';
import { HelmRelease, Kustomization } from '../../kinds/flux';
import { refKey } from '../../model/Ref';
import { conditionOf } from '../../util/conditions';
import { ageOf, MINUTE } from '../../util/time';
import { code, named, titled } from '../../util/wording';
import { fluxCodePrefix } from './fluxCodePrefix';

/** A new source takes a moment to be fetched. */
const FETCH_GRACE = 3 * MINUTE;

export const sourceNotReady = defineRule({
  id: 'flux-source-not-ready',
  kinds: [HelmRelease, Kustomization],
  check(object, { graph, now }) {
    const ready = conditionOf(object, 'Ready');
    const isAboutSource =
      ready?.reason === 'SourceNotReady' ||
      (ready?.reason === 'ArtifactFailed' &&
        !/path not found/.test(ready.message ?? ''));
    if (
      !ready ||
      !isAboutSource ||
      object.spec.suspend ||
      object.deletionTimestamp
    )
      return undefined;
    const source = sourceOf(object);
    const isMissing = source && graph.isAbsent(source);
    const sources = graph.targetsOf(object, 'sourcedFrom');
    return {
      code: `${fluxCodePrefix(object)}.source-not-ready`,
      severity: 'warning',
      role:
        ageOf(ready.lastTransitionTime, now) > FETCH_GRACE ? 'symptom' : 'echo',
      subject: object,
      chain: sources,
      waitsOn: isMissing ? [] : sources,
      cause: source && refKey(source),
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
