import type { CustomObject } from '../../cluster/fields/CustomObject';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isMissing } from '../../cluster/graph/isMissing';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StorageClass } from '../../cluster/kinds/storage/StorageClass';
import { isOlder, isYounger, MINUTE } from '../../model/util/time';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { nearestNames } from './nearestNames';

export const claimTroubleEntries = {
  'claim.unbound': {
    title: 'A volume claim gets no volume',
    meaning:
      'It has been Pending for 5 minutes, or for one if its storage class is missing. Waiting for a first consumer does not count.',
    causes: [
      'The storage class does not exist.',
      'The provisioner is down or fails.',
      'No existing volume matches.',
      'The snapshot that it is restored from is missing or not ready.',
    ],
    fix: 'Create the class, repair the provisioner or supply a volume.',
  },
  'claim.lost': {
    title: 'A volume claim has lost its volume',
    meaning: 'The phase of the claim is Lost.',
    causes: ['Its PersistentVolume was deleted, or bound to another claim.'],
    fix: 'Recreate the PersistentVolume for the disk, or restore a backup. A new claim starts empty.',
  },
} satisfies Entries;
type Code = keyof typeof claimTroubleEntries;

const MISSING_CLASS_GRACE = MINUTE;
const PROVISIONING_GRACE = 5 * MINUTE;
const PROVISIONING = [
  'ProvisioningFailed',
  'ExternalProvisioning',
  'Provisioning',
  'FailedBinding',
  'VolumeMismatch',
];

type ClaimTrouble = Omit<Problem<Code>, 'subject' | 'severity'>;

function lostClaim(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
): ClaimTrouble {
  return {
    code: 'claim.lost',
    chain: graph.targetsOf(claim, 'binds'),
    summary: `${titled(claim)} is Lost: its volume ${code(
      claim.spec.volumeName ?? 'unknown',
    )} is gone or belongs to another claim.`,
    advice:
      'Find out whether the disk still exists, and recreate the PersistentVolume for it, or restore a backup. A new claim would start empty.',
  };
}

function missingClass(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
  name: string,
): ClaimTrouble {
  const others = nearestNames(
    name,
    graph.list(StorageClass).map(other => other.name),
  );
  return {
    code: 'claim.unbound',
    cause: `${claim.namespace ?? ''}/storage-class/${name}`,
    title: `Storage class ${code(name)} does not exist.`,
    summary: `${titled(claim)} gets no volume: its storage class ${code(
      name,
    )} does not exist.`,
    advice: sentences(
      'Create the storage class, or recreate the claim with another; it holds no data yet.',
      others.length > 0 && `The cluster has ${listed(others.map(code))}.`,
    ),
  };
}

function unusableSnapshot(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
): ClaimTrouble | undefined {
  const { apiGroup: group = '', kind, name } = claim.spec.dataSource ?? {};
  if (kind !== 'VolumeSnapshot' || !name) return undefined;
  const ref = { group, kind, namespace: claim.namespace, name };
  const snapshot: CustomObject | undefined = graph.find(ref);
  if (
    snapshot
      ? snapshot.status.fields?.readyToUse === 'true'
      : !graph.isAbsent(ref)
  )
    return undefined;
  return {
    code: 'claim.unbound',
    chain: snapshot && [snapshot],
    waitsOn: snapshot && [snapshot],
    summary: `${titled(claim)} stays Pending: it is to be restored from ${named(
      ref,
    )}, which ${
      snapshot ? 'is not ready' : 'does not exist in its namespace'
    }.`,
    advice:
      'Repair that snapshot, or create the claim again from one that is ready; it holds no data yet.',
  };
}

function pendingClaim(
  claim: PersistentVolumeClaim,
  { graph, now }: RuleContext,
): ClaimTrouble | undefined {
  const { storageClassName, volumeName } = claim.spec;
  const events = graph.eventsOf(claim).map(({ spec }) => spec);
  const attempts = events.filter(({ reason }) =>
    PROVISIONING.includes(reason ?? ''),
  );
  const attempt =
    attempts.find(({ type }) => type === 'Warning') ?? attempts.at(0);
  const evidence = fact(attempt?.reason ?? '', attempt?.message);
  const storageClass = graph.get(StorageClass, undefined, storageClassName);
  const since = claim.creationTimestamp;
  const isClassMissing =
    isMissing(graph, StorageClass, undefined, storageClassName) ||
    (!storageClass &&
      /storageclass\S* "[^"]+" not found/.test(attempt?.message ?? ''));
  if (
    storageClassName &&
    !volumeName &&
    isClassMissing &&
    !events[0]?.reason?.startsWith('WaitFor')
  )
    return isOlder(since, MISSING_CLASS_GRACE, now)
      ? { ...missingClass(graph, claim, storageClassName), evidence, since }
      : undefined;

  // A class that was not read may well wait for a consumer.
  const mayWaitForPod =
    !volumeName &&
    storageClassName &&
    (!storageClass ||
      storageClass.spec.volumeBindingMode === 'WaitForFirstConsumer');
  if (mayWaitForPod && !attempt) return undefined;
  if (
    isYounger(
      (mayWaitForPod && attempt?.firstSeen) || since,
      PROVISIONING_GRACE,
      now,
    )
  )
    return undefined;

  const restore = unusableSnapshot(graph, claim);
  if (restore) return { ...restore, evidence, since };
  const provisioner = storageClass?.spec.provisioner;
  let reason = 'it names no storage class, and no existing volume matches it';
  if (volumeName)
    reason = `the volume ${code(volumeName)} that it names ${
      isMissing(graph, PersistentVolume, undefined, volumeName)
        ? 'does not exist'
        : 'does not bind to it'
    }`;
  else if (storageClassName)
    reason = `the provisioner ${
      provisioner ? `${code(provisioner)} ` : ''
    }of ${named({
      kind: 'storage class',
      name: storageClassName,
    })} has supplied no volume`;
  return {
    code: 'claim.unbound',
    chain: storageClass && [storageClass],
    summary: sentences(
      `${titled(claim)} stays Pending: ${reason}.`,
      attempt?.type === 'Warning' &&
        attempt.message &&
        `The last attempt gave ${excerpt(attempt.message)}.`,
    ),
    evidence,
    advice:
      storageClassName && !volumeName
        ? 'Check that the provisioner is installed and running, and fix what it reports.'
        : 'Supply a volume that matches the claim, or give it a storage class; a default storage class does too.',
    since,
  };
}

/** Why a claim has no volume, once that is more than an ordinary wait. */
export function claimTrouble(
  claim: PersistentVolumeClaim,
  context: RuleContext,
): ClaimTrouble | undefined {
  if (claim.deletionTimestamp) return undefined;
  if (claim.status.phase === 'Lost') return lostClaim(context.graph, claim);
  return claim.status.phase === 'Pending'
    ? pendingClaim(claim, context)
    : undefined;
}
