import { unique } from '../../../model/util/collections';
import { trueCondition } from '../../../model/util/conditions';
import type { Namespace } from './Namespace';

function namesIn(
  namespace: Namespace,
  type: string,
  pattern: RegExp,
): string[] {
  const message = trueCondition(namespace, type)?.message ?? '';
  return unique([...message.matchAll(pattern)].map(([, name]) => name));
}

/** As `<plural>.<group>`, which is also the name of a custom kind's definition. */
export function remainingResources(namespace: Namespace): string[] {
  return namesIn(
    namespace,
    'NamespaceContentRemaining',
    /([\w.-]+?)\.? has \d+ resource instances/g,
  );
}

export function remainingFinalizers(namespace: Namespace): string[] {
  return namesIn(
    namespace,
    'NamespaceFinalizersRemaining',
    /([\w./-]+) in \d+ resource instances/g,
  );
}

/** As `<version>.<group>`, which is the name of their APIService. */
export function undiscoveredApis(namespace: Namespace): string[] {
  return namesIn(
    namespace,
    'NamespaceDeletionDiscoveryFailure',
    /([a-z0-9.-]+\/v\d\w*)/g,
  ).map(groupVersion => groupVersion.split('/').reverse().join('.'));
}
