import type { Diagnosis, Ref } from 'reconciliation-health-engine';

/** Narrows the answer and not the input, since a cause may lie in another namespace. */
export function narrowToNamespace(
  diagnosis: Diagnosis,
  namespace: string,
): Diagnosis {
  const isInside = (ref: Ref) =>
    ref.namespace === namespace ||
    (ref.group === '' && ref.kind === 'Namespace' && ref.name === namespace);
  return {
    ...diagnosis,
    objects: diagnosis.objects.filter(({ ref }) => isInside(ref)),
    findings: diagnosis.findings.filter(
      ({ chain, affects }) => chain.some(isInside) || affects.some(isInside),
    ),
    deletions: diagnosis.deletions.filter(
      ({ root, remaining }) =>
        isInside(root) || remaining.some(({ ref }) => isInside(ref)),
    ),
  };
}
