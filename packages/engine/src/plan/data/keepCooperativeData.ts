import type { CustomObject } from '../../cluster/fields/CustomObject';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { sizeOfData } from '../../cluster/retainedDataIn';
import type { ClusterObject } from '../../model/ClusterObject';
import type { CooperativeData } from '../../model/KindConvention';
import { kindKey, toRef } from '../../model/Ref';
import { compareText, unique } from '../../model/util/collections';
import { formatSize } from '../../model/util/formatSize';
import { code } from '../../model/util/wording';
import { identityOf } from '../draft/Confirmed';
import type { Draft, DraftPatch, DraftStep } from '../draft/Draft';
import { testIdentity } from '../draft/jsonPatch';
import type { VolumeFate } from '../draft/Plan';
import { markPatch, marksFor } from './markPatch';
import { reserveRecord, testHolder } from './reservation';

function holdsCooperativeData(
  { context }: Draft,
  object: ClusterObject,
): boolean {
  return (
    context.conventions.get(kindKey(object))?.cooperative?.holdsData ?? false
  );
}

function recordOf(
  draft: Draft,
  holder: CustomObject,
  { record }: CooperativeData,
): ClusterObject | undefined {
  const name = holder.status.fields?.[record.nameField];
  if (!draft.requireRead(record, undefined, holder)) return undefined;
  const found = name
    ? draft.graph
        .of(holder)
        .find({ group: record.group, kind: record.kind, name })
    : undefined;
  if (!found)
    draft.block(
      'volume-not-verified',
      `${titled(holder)} holds data, but names no ${
        record.kind
      } that exists, so its retention could not be verified.`,
      holder,
    );
  return found;
}

/** Its deletion may since have begun, which is what the plan was for. */
function isRetainedAlready(
  { confirmed }: Draft,
  holder: ClusterObject,
): boolean {
  return Boolean(
    confirmed?.plan.volumes.some(
      fate => fate.volume && identityOf(fate.holder) === identityOf(holder),
    ) && !confirmed.isPending('retain', holder),
  );
}

/** Retains the data of each object of a cooperative kind that the plan reaches. */
export function keepCooperativeData(draft: Draft) {
  const { effects } = draft;
  const steps: {
    fates: VolumeFate[];
    retain: DraftPatch[];
    afterRemoval: DraftStep[];
    afterWaking: DraftStep[];
  } = { fates: [], retain: [], afterRemoval: [], afterWaking: [] };
  const holders = unique([
    ...effects.removal,
    ...effects.exposedTo('controller'),
  ])
    .filter(
      object =>
        holdsCooperativeData(draft, object) &&
        !isRetainedAlready(draft, object),
    )
    .sort((a, b) => compareText(a.key, b.key));
  for (const holder of holders) {
    const data = draft.context.conventions.get(kindKey(holder))?.cooperative
      ?.data;
    if (!data || holder.deletionTimestamp) {
      const reason = data
        ? 'its deletion has already begun'
        : 'the config does not say how to retain it';
      draft.block(
        'destroys-data',
        `${titled(holder)} holds data, and ${reason}.`,
        holder,
      );
      continue;
    }
    const record = recordOf(draft, holder, data);
    if (!record) continue;
    // Every patch of the record first tests that it names this holder, which is what lets the holder's consent cover it.
    draft.effects.bookkeeping.add(record);
    const guard = [
      testIdentity(record),
      ...testHolder(data.record, holder.uid),
    ];
    const home = draft.graph
      .of(holder)
      .get(Namespace, undefined, holder.namespace);
    const goes = effects.goes.includes(holder);
    const next =
      goes &&
      holder.namespace &&
      !(home && (home.deletionTimestamp || draft.effects.removal.has(home)))
        ? { namespace: holder.namespace, name: holder.name }
        : undefined;
    steps.fates.push({
      holder: toRef(holder),
      volume: toRef(record),
      fate: 'kept',
      size: formatSize(sizeOfData(record, draft.context)),
      note: next
        ? `Retained, and reserved for the next ${holder.kind} named ${code(
            holder.name,
          )}.`
        : 'Retained, until its owners reattach it.',
    });
    steps.retain.push(
      {
        verb: 'patch',
        purpose: 'retain',
        ref: toRef(holder),
        why: `Have ${named(holder)} keep its data when it is deleted.`,
        patch: [testIdentity(holder), ...data.retain],
        mustHold: true,
      },
      {
        verb: 'patch',
        purpose: 'retain',
        ref: toRef(record),
        why: `Mark whose data ${named(record)} is.`,
        patch: [...guard, ...markPatch(holder, marksFor(draft, holder))],
      },
    );
    if (!goes) {
      // It is not reserved: its next holder would not be set to keep it, and a controller might remove that one too.
      steps.afterWaking.push({
        verb: 'wait',
        ref: toRef(holder),
        why: `Verify that ${named(holder)} still has its data.`,
        until: { type: 'not-removed', data: toRef(record) },
      });
      continue;
    }
    steps.afterRemoval.push({
      verb: 'wait',
      ref: toRef(record),
      why: `Verify that ${named(record)} is still there, and unbound.`,
      until: { type: 'status', tests: data.record.unbound, orGone: false },
      timeoutSeconds: 600,
    });
    if (next) {
      steps.afterRemoval.push({
        verb: 'patch',
        purpose: 'reserve',
        ref: toRef(record),
        why: `Reserve ${named(record)} for the next ${named(holder)}.`,
        onlyIfGone: toRef(holder),
        freedBy: [toRef(holder)],
        patch: [...guard, ...reserveRecord(data.record, next)],
      });
    }
  }
  return steps;
}
