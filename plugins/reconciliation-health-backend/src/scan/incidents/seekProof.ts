import {
  type Recovery,
  refKey,
  type Suffering,
} from 'reconciliation-health-engine';
import { isStale } from '../../clusters/isStale';
import {
  currentExplanationsOf,
  NO_ENTITY,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { withoutUnseen } from './explain';
import { settlingOf } from './settlingOf';
import type { EntitySightings, IncidentScan } from './Sighting';

const GIVE_UP_MS = 7 * 86_400_000;

type Proof =
  | {
      how: 'recovered' | 'removed' | 'given-up';
      failedAt?: number;
      /** If it went only after this, nobody need have meant it. */
      expiresAt?: number;
    }
  | { waitsFor: string; isBusy?: boolean; hasEnd?: boolean };

/** Such an object cannot be well, and that says nothing of this incident. */
function isHeldByOtherTrouble(
  { ref, isCore, isMember }: Suffering,
  { entityRef }: EntitySightings,
  { holdersOf }: IncidentScan,
): boolean {
  const entities = holdersOf(refKey(ref));
  if (isMember) return !isCore && entities.includes(entityRef);
  // A cause that has a finding, but none for this entity, no longer reaches it.
  return !isCore || (entities.length > 0 && !entities.includes(entityRef));
}

async function proofOf(
  sufferer: StoredSufferer,
  entity: EntitySightings,
  scan: IncidentScan,
): Promise<Proof> {
  const since = new Date(sufferer.since).toISOString();
  const judged = sufferer.suffering
    .filter(one => !isHeldByOtherTrouble(one, entity, scan))
    .map(one => ({ ...one, ...scan.recoveryOf(one, since) }));
  const lacking = judged.flatMap(one => ('why' in one ? [one] : []));
  const first =
    lacking.find(({ state }) => state === 'unproven') ?? lacking.at(0);
  if (first) {
    const name = first.isMember
      ? `${first.ref.kind} \`${first.ref.name}\``
      : 'Its cause';
    return {
      waitsFor: `${name} ${first.why}.`,
      isBusy: first.state === 'busy',
    };
  }
  const isRemoved = ({ state }: Recovery) => state === 'removed';
  const unread = entity.unreadKinds.find(
    kind => !sufferer.seenWithout.includes(kind),
  );
  // With its last object, an entity loses the namespaces to look in, and that gap would never close.
  if (unread && !(judged.length > 0 && judged.every(isRemoved)))
    return { waitsFor: `${unread} objects cannot be read now.` };

  const core = judged.filter(({ isCore }) => isCore);
  const decisive = core.length > 0 ? core : judged;
  const outcome = decisive.some(isRemoved)
    ? await scan.lastOutcomeOn(sufferer)
    : undefined;
  if (outcome === 'running')
    return { waitsFor: 'An operation is still working on it.', hasEnd: true };
  if (outcome === 'given-up') return { how: 'given-up' };
  const crashes = judged.map(
    one => Date.parse((one.state === 'well' && one.failedAt) || '') || 0,
  );
  return {
    how:
      outcome !== 'torn-down' &&
      decisive.length > 0 &&
      decisive.every(isRemoved)
        ? 'removed'
        : 'recovered',
    failedAt: Math.max(0, ...crashes),
    expiresAt:
      outcome === undefined && judged.every(isRemoved)
        ? Math.min(
            ...decisive.map(
              ({ expiresAt = '' }) => Date.parse(expiresAt) || Infinity,
            ),
          )
        : undefined,
  };
}

/** Whether its objects are now the trouble of another entity, or of another cluster's scan. */
function successionOf(
  sufferer: StoredSufferer,
  scan: IncidentScan,
): 'continued' | 'untracked' | undefined {
  if (currentExplanationsOf(sufferer).every(({ id }) => scan.isContinued(id)))
    return 'continued';
  const core = sufferer.suffering.filter(
    ({ isCore, isMember }) => isCore && isMember,
  );
  const isOthers = ({ ref }: Suffering) => {
    const entities = scan.holdersOf(refKey(ref));
    return (
      !entities.includes(sufferer.entityRef) &&
      entities.some(one => one !== NO_ENTITY)
    );
  };
  if (core.length === 0 || !core.every(isOthers)) return undefined;
  return sufferer.entityRef === NO_ENTITY ? 'continued' : 'untracked';
}

/** The next state of an open sufferer that no finding explains. It ends well only once it has been seen well for the settle time. */
export async function seekProof(
  before: StoredSufferer,
  scan: IncidentScan,
): Promise<StoredSufferer> {
  const { now, observedAt, previous, settings } = scan;
  const sufferer = {
    ...before,
    explanations: withoutUnseen(before, [], scan),
    waitsFor: undefined,
    recovery: undefined,
  };
  const entity = scan.entities.get(sufferer.entityRef);
  if (!entity || entity.queryHash !== sufferer.queryHash)
    return { ...sufferer, end: { at: now, how: 'untracked' } };
  const succession = successionOf(sufferer, scan);
  if (succession) return { ...sufferer, end: { at: now, how: succession } };

  const proof = await proofOf(sufferer, entity, scan);
  const wasWatched =
    !previous.status.error &&
    !isStale(previous.status, now, settings.staleAfterMs);
  const recovery = wasWatched ? before.recovery : undefined;
  if ('waitsFor' in proof) {
    if (proof.isBusy && recovery && !scan.isPast(recovery.since + GIVE_UP_MS))
      return { ...sufferer, recovery };
    const [{ lastSeenAt = now }] = currentExplanationsOf(sufferer);
    return !proof.hasEnd && scan.isPast(lastSeenAt + GIVE_UP_MS)
      ? { ...sufferer, end: { at: now, how: 'unproven' } }
      : { ...sufferer, waitsFor: proof.waitsFor };
  }
  const since = Math.min(
    Math.max(recovery?.since ?? now, proof.failedAt ?? 0),
    now,
  );
  const resolvesAt =
    since +
    settlingOf(
      proof.how === 'recovered' ? sufferer.suffering : [],
      sufferer.returns,
      settings,
    );
  const how = since >= (proof.expiresAt ?? Infinity) ? 'unproven' : proof.how;
  return observedAt >= resolvesAt
    ? { ...sufferer, end: { at: since, how } }
    : { ...sufferer, recovery: { since, resolvesAt } };
}
