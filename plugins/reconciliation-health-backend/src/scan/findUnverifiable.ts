import {
  type Evaluation,
  type Finding,
  helmRecords,
  kindKey,
  type Ref,
  refKey,
  type Snapshot,
} from 'reconciliation-health-engine';

/**
 * Of the findings that an evaluation no longer gives, those that it could not have given: a kind in their chain was
 * not read, or a rule failed on one of their objects. Returns the reason by finding id.
 */
export function findUnverifiable(
  vanished: readonly Finding[],
  snapshot: Snapshot,
  ruleErrors: Evaluation['ruleErrors'],
): Map<string, string> {
  const reasons = new Map<string, string>();
  const gaps = new Map(
    snapshot.coverage
      .filter(c => c.reason)
      .map(c => [kindKey(c), c.namespaces]),
  );
  const failed = new Set(ruleErrors.map(error => refKey(error.ref)));

  const isUnread = (ref: Ref) => {
    // The only Secrets that a scan reads are Helm's records.
    const isRecord = kindKey(ref) === kindKey(helmRecords.subsetOf);
    const read = gaps.get(kindKey(isRecord ? helmRecords : ref)) ?? 'all';
    return read !== 'all' && !read.includes(ref.namespace ?? '');
  };
  let present: Set<string> | undefined;
  const isPresent = (ref: Ref) => {
    present ??= new Set(snapshot.objects.map(object => object.key));
    return present.has(refKey(ref));
  };

  for (const { id, chain: whole } of vanished) {
    const chain = whole.filter(ref => !ref.cluster);
    const unread = chain.find(isUnread);
    const readable = chain.filter(ref => !isUnread(ref));
    // Where all that can be seen of it is gone, so is the finding; else a lasting gap would hold it for ever.
    if (unread && (readable.length === 0 || readable.some(isPresent))) {
      reasons.set(id, `${unread.kind} objects cannot be read now.`);
    } else if (chain.some(ref => failed.has(refKey(ref)))) {
      reasons.set(id, 'A rule failed on one of its objects.');
    }
  }
  return reasons;
}
