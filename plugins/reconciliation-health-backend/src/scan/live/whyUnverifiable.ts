import {
  EvaluationView,
  Finding,
  helmRecords,
  kindKey,
  Ref,
  refKey,
} from 'reconciliation-health-engine';

/**
 * For a finding that an evaluation no longer gives: why it could not have given it, if so. A kind in its chain was not
 * read, or a rule failed on one of its objects.
 */
export function whyUnverifiable(
  { chain: whole }: Finding,
  { context: { graph }, errorsOn }: EvaluationView,
): string | undefined {
  const isUnread = (ref: Ref) => {
    // The only Secrets that a scan reads are Helm's records.
    const isRecord = kindKey(ref) === kindKey(helmRecords.subsetOf);
    const { reason, namespaces = 'all' } =
      graph.coverageOf(isRecord ? helmRecords : ref) ?? {};
    return (
      reason &&
      namespaces !== 'all' &&
      !namespaces.includes(ref.namespace ?? '')
    );
  };
  const chain = whole.filter(ref => !ref.cluster);
  const unread = chain.find(isUnread);
  const readable = chain.filter(ref => !isUnread(ref));
  // Where all that can be seen of it is gone, so is the finding; else a lasting gap would hold it for ever.
  if (
    unread &&
    (readable.length === 0 ||
      readable.some(ref => graph.find({ ...ref, uid: undefined })))
  )
    return `${unread.kind} objects cannot be read now.`;
  return chain.some(ref => errorsOn(refKey(ref)).length > 0)
    ? 'A rule failed on one of its objects.'
    : undefined;
}
