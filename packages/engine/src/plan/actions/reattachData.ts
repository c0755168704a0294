import { OWNERS_ANNOTATION } from '../../cluster/consent';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { dataRecordFor, sizeOfData } from '../../cluster/retainedDataIn';
import { retentionOf } from '../../cluster/retentionOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { code } from '../../model/util/wording';
import { requireRetained } from '../data/requireRetained';
import { reserveRecord, reserveVolume } from '../data/reservation';
import type { Draft } from '../draft/Draft';
import { forOneTarget, kindOfTarget } from '../draft/findTargets';
import { hasConsent } from '../draft/rights';
import type { PlannableAction } from './ActionDefinition';

function plan(draft: Draft, object: ClusterObject): void {
  const { graph, request, context } = draft;
  const tests = requireRetained(draft, object);
  const origin =
    retentionOf(object)?.origin ??
    (PersistentVolume.is(object) ? object.spec.claimRef : undefined);
  const { namespace = origin?.namespace, name = origin?.name } =
    request.options ?? {};
  if (!namespace || !name) {
    draft.block(
      'not-applicable',
      `Say for which namespace and name ${named(object)} is to be reserved.`,
      object,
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
      )} names you. Create it first, and its objects only after the data is reserved.`,
    );
    return;
  }
  const record = dataRecordFor(object, context);
  const existing =
    !record && draft.requireRead(PersistentVolumeClaim, namespace)
      ? graph.get(PersistentVolumeClaim, namespace, name)
      : undefined;
  if (existing?.spec.volumeName && existing.spec.volumeName !== object.name) {
    draft.block(
      'in-use',
      `${titled(
        existing,
      )} already exists there, with another volume. Choose another name, or remove it first.`,
      existing,
    );
  }

  const note = `Reserved for the next ${
    record ? 'holder' : 'claim'
  } named ${code(name)} in namespace ${code(namespace)}.`;
  draft.runs.push(`reserve for ${home.uid}/${name}`);
  draft.volumes.push({
    volume: toRef(object),
    fate: 'kept',
    size: sizeOfData(object, context),
    note,
  });
  draft.steps.push({
    verb: 'patch',
    purpose: 'reattach',
    forNamespace: toRef(home),
    ref: toRef(object),
    why: `Reserve ${named(object)} for ${code(`${namespace}/${name}`)}.`,
    patch: [
      ...tests,
      ...(record
        ? reserveRecord(record, { namespace, name })
        : reserveVolume({ namespace, name })),
    ],
  });
}

export const reattachData: PlannableAction = {
  effect: 'update',
  scope: 'data',
  options: ['namespace', 'name'],
  wording: { label: 'Reattach data', title: 'Reattach' },
  plan: forOneTarget(kindOfTarget, plan),
  describeSuccess: ({ volumes }) => volumes.map(({ note }) => note),
};
