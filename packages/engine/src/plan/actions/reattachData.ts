import { mayNeed, need } from '../../access/needs';
import { dump } from 'js-yaml';
import { consentingOwners, OWNERS_ANNOTATION } from '../../cluster/consent';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { Secret } from '../../cluster/kinds/core/Secret';
import { named } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { dataRecordFor, isUnbound } from '../../cluster/retainedDataIn';
import {
  HolderName,
  retentionMarks,
  retentionOf,
} from '../../cluster/retentionOf';
import { ClusterObject } from '../../model/ClusterObject';
import { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { formatSize } from '../../model/util/formatSize';
import { code, counted, listed, sentences } from '../../model/util/wording';
import { claimFor } from '../data/claimFor';
import { describeData, namedByOrigin, originOf } from '../data/describeData';
import { requireFreeName } from '../data/requireFreeName';
import { requireRetained } from '../data/requireRetained';
import { reserveRecord, reserveVolume } from '../data/reservation';
import { Draft, DraftStep } from '../draft/Draft';
import { ClaimStep, PlanStep, RestoreSecretStep } from '../draft/Plan';
import { forOneTarget, kindOfTarget } from '../draft/findTargets';
import { setAnnotations } from '../draft/jsonPatch';
import { hasConsent } from '../draft/rights';
import { PlannableAction } from './ActionDefinition';

/** Time for someone to deploy what makes the claim. */
const CLAIM_SECONDS = 24 * 60 * 60;

function secretSteps(
  draft: Draft,
  data: ClusterObject,
  namespace: string,
): RestoreSecretStep[] {
  const { asker, keptSecrets = [] } = draft.request;
  const own = keptSecrets.filter(
    ({ owners }) =>
      !asker ||
      asker.isAdmin ||
      owners.some(owner => asker.ownershipRefs.includes(owner)),
  );
  if (own.length < keptSecrets.length)
    draft.warn(
      'secrets-withheld',
      `${counted(
        keptSecrets.length - own.length,
        'Secret',
      )} of other owners will not come back. They or an administrator can reattach the data.`,
    );
  if (own.length > 0)
    draft.warn(
      'secrets-may-be-replaced',
      sentences(
        'A chart that generates a password in each install replaces the one that comes back. Tell it to use the existing Secret.',
        ...own
          .filter(({ isHook }) => isHook)
          .map(
            ({ name }) =>
              `${code(
                name,
              )} is a Helm hook, which an install always replaces, so its values also go into ${code(
                `${name}-retained`,
              )}.`,
          ),
      ),
    );
  return own.map(({ name }) => ({
    verb: 'create',
    purpose: 'restore-secret',
    ref: { group: Secret.group, kind: Secret.kind, namespace, name },
    why: `Create Secret ${code(
      name,
    )} from its kept copy. If that name has other values, create ${code(
      `${name}-retained`,
    )}.`,
    restores: { from: toRef(data) },
  }));
}

function claimSteps(
  draft: Draft,
  volume: PersistentVolume,
  place: HolderName,
): DraftStep[] {
  const manifest = claimFor(volume, place);
  const claim = {
    group: PersistentVolumeClaim.group,
    kind: PersistentVolumeClaim.kind,
    ...place,
  };
  const release = volume.annotations[retentionMarks.release];
  const { waitForClaim } = draft.request.options ?? {};
  draft.claimManifest = dump(manifest);
  if (release === undefined && !waitForClaim)
    draft.warn(
      'helm-may-refuse',
      `It is not recorded whether Helm had installed the old claim. If a chart is to have the new one, install it with ${code(
        '--take-ownership',
      )}, or let the chart create the claim.`,
    );
  const create: ClaimStep = {
    verb: 'create',
    purpose: 'reattach',
    ref: claim,
    why: sentences(
      `Create ${named(claim)} with ${
        formatSize(volume.spec.capacity?.storage) ?? 'the size of the volume'
      }, ${listed(manifest.spec.accessModes)} and ${
        manifest.spec.storageClassName
          ? `the class ${code(manifest.spec.storageClassName)}`
          : 'no class'
      }.`,
      release && `The Helm release ${code(release)} can adopt it.`,
    ),
    manifest,
  };
  return [
    ...(waitForClaim ? [] : [create]),
    {
      verb: 'wait',
      ref: toRef(volume),
      why: `Wait until ${named(claim)} is bound to ${named(volume)}.`,
      until: { type: 'bound', claim },
      timeoutSeconds: CLAIM_SECONDS,
      ifCancelled: `The data stays reserved for ${code(
        `${place.namespace}/${place.name}`,
      )}.`,
    },
  ];
}

/** The marks go on to name its last holder, and the owners of its new namespace too. */
function renewMarks(
  { graph }: Draft,
  volume: PersistentVolume,
  home: ClusterObject,
  name: string,
): PatchOperation[] {
  const origin = originOf(volume);
  return setAnnotations({
    [retentionMarks.origin]: origin && `${origin.namespace}/${origin.name}`,
    [retentionMarks.holderUid]: volume.spec.claimRef?.uid,
    [retentionMarks.reattachedTo]: `${home.name}/${name}`,
    [retentionMarks.owners]: unique(
      [volume, home].flatMap(one => consentingOwners(graph, one)),
    ).join(','),
  });
}

/** A deployment has taken the volume that was reserved for it, so only the Secrets are left to bring back. */
function planSecretsOnly(
  draft: Draft,
  volume: ClusterObject,
  { namespace }: HolderName,
): void {
  const steps = secretSteps(draft, volume, namespace);
  if (steps.length === 0)
    draft.block(
      'in-use',
      `A claim has ${named(
        volume,
      )} already, and no Secret of yours is left to bring back.`,
      volume,
    );
  draft.volumes.push({
    ...describeData(draft, volume),
    fate: 'kept',
    secrets: steps.map(({ ref }) => ref.name),
    note: 'It is in use already, and stays as it is.',
  });
  draft.steps.push(...steps);
}

function plan(draft: Draft, data: ClusterObject): void {
  const { graph, request, context } = draft;
  const origin = originOf(data);
  const { namespace = origin?.namespace, name = origin?.name } =
    request.options ?? {};
  const isInPlace =
    retentionOf(data)?.wasReused &&
    !isUnbound(data, context) &&
    namespace === origin?.namespace &&
    name === origin?.name;
  const tests = isInPlace ? [] : requireRetained(draft, data);
  if (!namespace || !name) {
    draft.block(
      'not-applicable',
      `Say for which namespace and name ${named(data)} is to be reserved.`,
      data,
    );
    return;
  }

  // Whoever makes a missing namespace first would get the data.
  const home = draft.requireRead(Namespace)
    ? graph.get(Namespace, undefined, namespace)
    : undefined;
  if (!home || home.deletionTimestamp || !hasConsent(draft, home)) {
    draft.block(
      'namespace-not-yours',
      `There is no namespace ${code(namespace)} whose annotation ${code(
        OWNERS_ANNOTATION,
      )} names you. Create it first, and deploy only after the data is reattached.`,
    );
    return;
  }
  const place = { namespace, name };
  draft.runs.push(`reserve for ${home.uid}/${name}`);
  if (isInPlace) {
    draft.requireRead(PersistentVolumeClaim, namespace);
    planSecretsOnly(draft, data, place);
    return;
  }

  requireFreeName(draft, data, place);
  const record = dataRecordFor(data, context);
  const volume = PersistentVolume.is(data) ? data : undefined;
  const secrets = secretSteps(draft, data, namespace);
  draft.volumes.push({
    ...describeData(draft, data),
    fate: 'kept',
    ...(secrets.length > 0 && { secrets: secrets.map(({ ref }) => ref.name) }),
    note: volume
      ? `It goes to the claim ${code(name)} in namespace ${code(namespace)}.`
      : `Reserved for the next holder named ${code(name)} in namespace ${code(
          namespace,
        )}. It is not bound until you create that.`,
  });
  draft.steps.push(
    // First, since a pod that waits for the claim starts as soon as that is bound.
    ...secrets,
    {
      verb: 'patch',
      purpose: 'reattach',
      forNamespace: toRef(home),
      forName: name,
      ref: toRef(data),
      why: `Reserve ${namedByOrigin(data)} for ${code(
        `${namespace}/${name}`,
      )}.`,
      patch: [
        ...tests,
        ...(record ? reserveRecord(record, place) : []),
        ...(volume
          ? [...reserveVolume(place), ...renewMarks(draft, volume, home, name)]
          : []),
      ],
    },
    ...(volume ? claimSteps(draft, volume, place) : []),
  );
}

export const reattachData: PlannableAction = {
  effect: 'update',
  scope: 'data',
  options: ['namespace', 'name', 'waitForClaim'],
  access: {
    sees: 'everything',
    needs: [
      ...need('patch', [PersistentVolume]),
      ...mayNeed('create', [PersistentVolumeClaim, Secret]),
    ],
    onCustomKinds: ['patch'],
  },
  wording: { label: 'Reattach data', title: 'Reattach' },
  plan: forOneTarget(kindOfTarget, plan),
  describeSuccess: ({ volumes, steps }, results) => {
    const detailsOf = (wanted: (step: PlanStep) => boolean) =>
      steps.flatMap(
        (step, index) => (wanted(step) && results[index].detail) || [],
      );
    const bound = detailsOf(({ verb }) => verb === 'wait');
    return [
      ...(bound.length > 0 ? bound : volumes.map(({ note }) => note)),
      ...detailsOf(step => 'restores' in step),
    ];
  },
};
