import type { RawObject } from 'backstage-plugin-reconciliation-health-node';

const generatedJobLabels = ['controller-uid', 'job-name'].flatMap(name => [
  name,
  `batch.kubernetes.io/${name}`,
]);

/** They were meant for the old object, and the new one would act on them again. */
const spentAnnotations = [
  'batch.kubernetes.io/job-tracking',
  'reconcile.fluxcd.io/requestedAt',
  'reconcile.fluxcd.io/forceAt',
  'reconcile.fluxcd.io/resetAt',
];

interface JobSpec {
  manualSelector?: boolean;
  selector?: unknown;
  template?: { metadata?: { labels?: Record<string, string> } };
}

/** The object without what the API server and its controllers added. */
export function creatableCopyOf(live: RawObject): RawObject {
  const { status: _status, metadata, ...rest } = structuredClone(live);
  const { name, namespace, labels, annotations, ownerReferences } = metadata;
  for (const key of spentAnnotations) delete annotations?.[key];

  const spec = rest.spec as JobSpec;
  if (
    live.apiVersion === 'batch/v1' &&
    live.kind === 'Job' &&
    !spec.manualSelector
  ) {
    delete spec.selector;
    for (const key of generatedJobLabels) {
      delete labels?.[key];
      delete spec.template?.metadata?.labels?.[key];
    }
  }
  return {
    ...rest,
    metadata: { name, namespace, labels, annotations, ownerReferences },
  };
}
