import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import type { Evidence } from '../../model/Finding';
import { output } from '../rule/evidence';
import { releaseData } from './releaseData';

function patchFor({ apiVersion, kind, name, namespace }: HelmRelease): string {
  return [
    `apiVersion: ${apiVersion}`,
    `kind: ${kind}`,
    'metadata:',
    `  name: ${name}`,
    ...(namespace ? [`  namespace: ${namespace}`] : []),
    'spec:',
    '  upgrade:',
    '    remediation:',
    '      strategy: uninstall',
  ].join('\n');
}

/** How a release can heal by itself next time. The uninstall strategy is offered only where it can lose no data. */
export function uninstallStrategyAdvice(
  graph: ClusterGraph,
  release: HelmRelease,
): { advice: string; evidence: Evidence[] } {
  const data = releaseData(graph, release);
  if (data.verdict === 'none') {
    return {
      advice:
        'The release holds no data and serves no volume, so the patch for Git lets it heal by itself next time. Take the patch out again once it does.',
      evidence: output('Patch for Git', patchFor(release)),
    };
  }
  const doubt = data.verdict === 'some' ? 'it has data' : 'it may have data';
  return {
    advice: `Do not let remediation uninstall it, because ${doubt}: ${data.description}. The upgrade strategy \`RetryOnFailure\` (Flux 2.7 or later) avoids the dead end without removing anything.`,
    evidence: [],
  };
}
