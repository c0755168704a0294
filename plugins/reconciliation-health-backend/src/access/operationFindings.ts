import {
  type ClusterGraph,
  consentingOwners,
  type Finding,
  needsAttention,
  type Plan,
  type PlanRequest,
  type Ref,
  refKey,
  toRef,
} from 'reconciliation-health-engine';

/** The code of the finding that stands in for those that a reader may not see. */
export const WITHHELD = 'operation.cause-withheld';

const evidenceWithheld = {
  label: 'Evidence',
  text: 'It is withheld, because it may tell of objects that are not yours.',
};

/** The owners of each object that is told of. A reader must be in every list, so an empty one leaves only admins. */
type Audience = string[][];

export interface OperationFinding extends Finding {
  /** Left out by version 0.1.0. */
  audience?: { finding: Audience; evidence: Audience };
}

export interface FindingsOnRecord {
  mandate: { plan: Plan; request: PlanRequest; subject: Ref };
  progress: { findings: OperationFinding[] };
}

type Reader = NonNullable<PlanRequest['asker']>;

/** Whoever may read an operation had consent for what it removes or writes to. A wait can be on anyone's object. */
export function objectsOf({ target, removes, steps }: Plan): Ref[] {
  return [
    ...(target ? [target] : []),
    ...removes,
    ...steps.filter(({ verb }) => verb !== 'wait').map(({ ref }) => ref),
  ];
}

/** Reading an operation asks no cluster, so who owns the objects in a finding is stored with it. */
export function audienceOf(
  refs: readonly Ref[],
  { graph, plan }: { graph: ClusterGraph; plan: Plan },
): Audience {
  const own = new Set(objectsOf(plan).map(({ uid }) => uid));
  const lists = new Map<string, string[]>();
  for (const ref of refs) {
    if (ref.uid && own.has(ref.uid)) continue;
    const object = graph.find(ref);
    const owners = object ? consentingOwners(graph, object) : [];
    // A node or a storage class that names no owner is no team's.
    const isCommon =
      owners.length === 0 && !ref.namespace && ref.kind !== 'Namespace';
    if (!isCommon) lists.set(owners.join(), owners);
  }
  return [...lists.values()];
}

/** Findings that tell of another team's objects give way to one that says no more than that. */
export function findingsShownTo(
  reader: Reader,
  { mandate, progress }: FindingsOnRecord,
): Finding[] {
  if (progress.findings.length === 0) return [];
  const ownKeys = new Set(objectsOf(mandate.plan).map(refKey));
  const isOwn = (ref: Ref) => ownKeys.has(refKey(ref));
  const isIn = (audience: Audience) =>
    reader.isAdmin ||
    audience.every(owners =>
      owners.some(owner => reader.ownershipRefs.includes(owner)),
    );

  const shown: Finding[] = [];
  const withheld: OperationFinding[] = [];
  for (const stored of progress.findings) {
    const { audience = presumedAudience(stored, isOwn), ...finding } = stored;
    if (!isIn(audience.finding)) withheld.push(stored);
    else if (isIn(audience.evidence)) shown.push(finding);
    else shown.push({ ...finding, evidence: [evidenceWithheld] });
  }
  const holding = withheld.filter(needsAttention);
  if (holding.length === 0) return shown;

  const affects = new Map(
    holding
      .flatMap(({ chain }) => chain.filter(isOwn))
      .map(ref => [refKey(ref), ref]),
  );
  const [first = toRef(mandate.subject)] = affects.values();
  const isKnown = holding.some(({ audience }) => audience);
  return shown.concat({
    id: WITHHELD,
    code: WITHHELD,
    severity: 'warning',
    chain: [first],
    summary: `The cause ${
      isKnown ? 'lies' : 'may lie'
    } with an object that is not yours.`,
    evidence: [],
    advice:
      "Only that object's owners and admins may see its findings. Ask an admin to open this operation.",
    actions: [],
    affects: [...affects.values()],
    affectedCount: affects.size,
  });
}

/** With no owners on record, only what the operation itself works on is known to be its readers'. */
function presumedAudience(
  { chain, affects, affectedCount }: Finding,
  isOwn: (ref: Ref) => boolean,
) {
  const isAllOwn =
    affectedCount <= affects.length && [...chain, ...affects].every(isOwn);
  return { finding: isAllOwn ? [] : [[]], evidence: [] };
}
