import type { RuleContext } from '../../cluster/graph/RuleContext';
import { classifyRelease } from '../../cluster/kinds/flux/classifyRelease';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ReleaseState } from '../../model/ComponentReport';

export function releaseStateOf(
  release: HelmRelease,
  { graph, now }: RuleContext,
): ReleaseState {
  return classifyRelease(
    release,
    now,
    storedRevisionsOf(graph, release)[0]?.status,
  );
}
