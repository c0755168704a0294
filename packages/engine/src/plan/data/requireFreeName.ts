import { titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { claimNamesOf } from '../../cluster/kinds/workloads/workloadKinds';
import { HolderName, retentionOf } from '../../cluster/retentionOf';
import { ClusterObject } from '../../model/ClusterObject';
import { GroupKind, kindKey } from '../../model/Ref';
import { code } from '../../model/util/wording';
import { Draft } from '../draft/Draft';
import { hasConsent } from '../draft/rights';
import { namedByOrigin } from './describeData';

function holdersNamed(
  draft: Draft,
  data: ClusterObject,
  { namespace, name }: HolderName,
): ClusterObject[] {
  const kinds: GroupKind[] = PersistentVolume.is(data)
    ? [PersistentVolumeClaim]
    : [...draft.context.conventions.values()].filter(
        ({ cooperative }) =>
          cooperative?.data &&
          kindKey(cooperative.data.record) === kindKey(data),
      );
  return kinds.flatMap(({ group, kind }) =>
    draft.findLive([{ group, kind, namespace, name }]),
  );
}

function reservationOf(data: ClusterObject): Partial<HolderName> | undefined {
  if (!PersistentVolume.is(data)) return retentionOf(data)?.reservedFor;
  return data.spec.claimRef?.uid ? undefined : data.spec.claimRef;
}

/** Blocks a name under which the data could be mixed up with another's, or reach a workload that is not the asker's. */
export function requireFreeName(
  draft: Draft,
  data: ClusterObject,
  place: HolderName,
): void {
  const { graph } = draft;
  const { namespace, name } = place;
  const wanted = code(`${namespace}/${name}`);

  for (const holder of holdersNamed(draft, data, place))
    draft.block(
      'in-use',
      `${titled(holder)} already exists in namespace ${code(
        namespace,
      )}. Choose another name, or remove it first.`,
      holder,
    );

  const rival = (draft.requireRead(data) ? graph.list(data) : []).find(
    other => {
      const reserved = reservationOf(other);
      return (
        other !== data &&
        reserved?.namespace === namespace &&
        reserved.name === name
      );
    },
  );
  if (rival)
    draft.block(
      'name-reserved',
      `${wanted} is reserved for ${
        hasConsent(draft, rival) ? namedByOrigin(rival) : 'other data'
      }, so its next holder could get either. Choose another name, or reattach that data elsewhere first.`,
    );

  if (!PersistentVolume.is(data) || !draft.requireSurvey(namespace)) return;
  const wouldMount = (workload: ClusterObject) =>
    claimNamesOf(workload).includes(name) ||
    (StatefulSet.is(workload) &&
      workload.spec.volumeClaimTemplates?.some(
        template =>
          name.replace(/-\d+$/, '') === `${template}-${workload.name}`,
      ));
  if (
    graph
      .contentsOf(namespace)
      .some(one => wouldMount(one) && !hasConsent(draft, one))
  )
    draft.block(
      'in-use',
      `A workload that is not yours mounts ${wanted}, and would get the data. Choose another name.`,
    );
}
