import { consentingOwners } from '../../cluster/consent';
import { isHook } from '../../cluster/holdingsOf';
import { isHelmRecord, Secret } from '../../cluster/kinds/core/Secret';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { dataRecordsIn, isUnbound } from '../../cluster/retainedDataIn';
import { retentionOf } from '../../cluster/retentionOf';
import { ClusterObject } from '../../model/ClusterObject';
import { formatRef, refKey, toRef } from '../../model/Ref';
import { compareText, groupBy, unique } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import { Draft } from '../draft/Draft';
import { KeepSecretStep, RestoreSecretStep, VolumeFate } from '../draft/Plan';
import { hasConsent } from '../draft/rights';
import { isPlatformMade } from '../removal/isPlatformMade';
import { describeData } from './describeData';

/** Its owner writes it again, and refuses one that it has not made. */
function isRewritten({ owners }: ClusterObject): boolean {
  return owners.some(
    ({ kind }) => kind === 'SealedSecret' || kind === 'Certificate',
  );
}

function namespaceOfData({
  claim,
  holder,
  origin,
}: VolumeFate): string | undefined {
  return (claim ?? holder)?.namespace ?? origin?.split('/')[0];
}

/** Nothing says which Secret opens which volume, so each goes with all the retained data of its namespace. */
function fatesBeside(
  secret: ClusterObject,
  fates: readonly VolumeFate[],
): VolumeFate[] {
  return fates.filter(
    fate =>
      fate.volume &&
      fate.fate !== 'destroyed' &&
      (fate.mustRetain || fate.holder || fate.origin) &&
      fate.volume.cluster === secret.cluster &&
      namespaceOfData(fate) === secret.namespace,
  );
}

/** Those that go or may go, and the hooks that stay, since the next install replaces them. */
function secretsAtRisk(draft: Draft): ClusterObject[] {
  const { graph, effects } = draft;
  const hooks = [...effects.spared.keys()].filter(
    object => isHook(object) && hasConsent(draft, object),
  );
  return unique([...effects.removal, ...hooks])
    .filter(
      object =>
        Secret.is(object) &&
        !isHelmRecord(object) &&
        !isPlatformMade(graph, object),
    )
    .sort((a, b) => compareText(a.key, b.key));
}

/** Each of those that lies beside retained data, with that data. */
function secretsToKeep(
  draft: Draft,
  fates: readonly VolumeFate[],
): [ClusterObject, VolumeFate[]][] {
  return secretsAtRisk(draft)
    .map((secret): [ClusterObject, VolumeFate[]] => [
      secret,
      fatesBeside(secret, fates),
    ])
    .filter(([, data]) => data.length > 0);
}

/** An earlier operation may have retained a volume, and left the Secrets that open it. */
function retainedEarlier(draft: Draft): VolumeFate[] {
  const { graph, request, volumes } = draft;
  const homes = groupBy(secretsAtRisk(draft), secret => graph.of(secret));
  return [...homes].flatMap(([cluster, secrets]) =>
    [PersistentVolume, ...dataRecordsIn(draft.context)]
      .flatMap(kind =>
        draft.wishRead(kind, undefined, cluster) ? cluster.list(kind) : [],
      )
      .filter(data => {
        const { origin, entity } = retentionOf(data) ?? {};
        return (
          secrets.some(({ namespace }) => namespace === origin?.namespace) &&
          (!entity || !request.entity || entity === request.entity.ref) &&
          isUnbound(data, draft.context) &&
          hasConsent(draft, data) &&
          !volumes.some(({ volume }) => volume && refKey(volume) === data.key)
        );
      })
      .map(
        (data): VolumeFate => ({
          ...describeData(draft, data),
          fate: 'kept',
          note: 'It was retained earlier, and stays so.',
        }),
      ),
  );
}

function acknowledgeLoss(draft: Draft, secret: ClusterObject): void {
  if (draft.confirmed || !draft.effects.goes.includes(secret)) return;
  draft.cannotForesee(
    `lose ${formatRef(secret)}`,
    `${titled(
      secret,
    )} goes, and no copy can be kept until an administrator sets ${code(
      'reconciliationHealth.actions.encryptionKey',
    )}. If the retained data needs it, save it first.`,
  );
}

/** Call it once the draft has all its volumes. */
export function keepSecretSteps(draft: Draft): KeepSecretStep[] {
  draft.volumes.push(...retainedEarlier(draft));
  const secrets = secretsToKeep(draft, draft.volumes);
  if (draft.request.cannotKeepSecrets) {
    for (const [secret] of secrets) acknowledgeLoss(draft, secret);
    return [];
  }
  return secrets.map(([secret, fates]) => {
    for (const fate of fates) (fate.secrets ??= []).push(secret.name);
    return {
      verb: 'create',
      purpose: 'keep-secret',
      ref: toRef(secret),
      why: `Keep an encrypted copy of ${named(secret)} with the retained data.`,
      keeps: {
        with: fates.flatMap(({ volume }) => volume ?? []),
        owners: consentingOwners(draft.graph, secret),
      },
    };
  });
}

/** Helm makes such a Secret anew in each install, and leaves it alone in an upgrade. */
function isInstallHook({ annotations }: ClusterObject): boolean {
  const events = annotations['helm.sh/hook'] ?? '';
  return /-install\b/.test(events) && !/-upgrade\b/.test(events);
}

/** For a release that is installed again: a chart reuses a Secret that it finds, and generates new values without one. */
export function restoreSecretSteps(
  draft: Draft,
  fates: readonly VolumeFate[],
): Record<'beforeInstall' | 'afterInstall', RestoreSecretStep[]> {
  const secrets = draft.request.cannotKeepSecrets
    ? []
    : secretsToKeep(draft, fates);
  const stepsFor = (
    wanted: (secret: ClusterObject) => boolean,
    why: (name: string) => string,
    how: Partial<RestoreSecretStep['restores']> = {},
  ) =>
    secrets.flatMap(([secret, [{ volume }]]): RestoreSecretStep[] =>
      volume && wanted(secret)
        ? [
            {
              verb: 'create',
              purpose: 'restore-secret',
              ref: toRef({ ...secret, uid: undefined }),
              why: why(named(secret)),
              restores: { from: volume, isOwnCopy: true, ...how },
            },
          ]
        : [],
    );
  return {
    beforeInstall: stepsFor(
      secret => !isHook(secret) && !isRewritten(secret),
      name => `Create ${name} again from its copy, so that the chart finds it.`,
    ),
    afterInstall: [
      ...stepsFor(
        isInstallHook,
        name =>
          `Put the earlier values back into ${name}, which the install generates anew.`,
        { isHook: true },
      ),
      ...stepsFor(
        secret => !isInstallHook(secret),
        name => `Check that ${name} still has its earlier values.`,
        { onlyChecks: true },
      ),
    ],
  };
}
