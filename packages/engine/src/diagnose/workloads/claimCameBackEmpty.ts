import { consentingOwners } from '../../cluster/consent';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { defineIndex } from '../../cluster/graph/defineIndex';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { isUnbound } from '../../cluster/retainedDataIn';
import { retentionMarks, retentionOf } from '../../cluster/retentionOf';
import { timeOf } from '../../model/util/time';
import { code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

/** The volumes that are kept, by the `namespace/name` of the claim that they were, or are meant, for. */
const keptVolumes = defineIndex(
  volume => {
    if (
      volume.spec.persistentVolumeReclaimPolicy !== 'Retain' ||
      volume.deletionTimestamp
    )
      return undefined;
    const { reservedFor, origin } = retentionOf(volume) ?? {};
    // Without our marks, only a volume that has been bound is known to hold data.
    const former = volume.spec.claimRef?.uid ? volume.spec.claimRef : {};
    const { namespace, name } = reservedFor ?? origin ?? former;
    return `${namespace}/${name}`;
  },
  [PersistentVolume],
);

/** Another team has made a namespace of the same name. The old data is none of its business. */
function isStrangers(
  claim: PersistentVolumeClaim,
  volume: PersistentVolume,
  graph: ClusterGraph,
): boolean {
  const home = graph.get(Namespace, undefined, claim.namespace);
  if (
    retentionOf(volume)?.reservedFor ||
    timeOf(home?.creationTimestamp) <= timeOf(volume.creationTimestamp)
  )
    return false;
  const owners = consentingOwners(graph, volume);
  return !consentingOwners(graph, claim).some(one => owners.includes(one));
}

function wayBack(volume: PersistentVolume): string {
  const retention = retentionOf(volume);
  if (retention?.reservedFor)
    return `Then delete the claim and let it be created again: ${named(
      volume,
    )} is reserved for it.`;
  const reserve = retention
    ? `reattach ${named(volume)} to its name`
    : `remove \`spec.claimRef.uid\` from ${named(volume)}`;
  return `Then delete the claim, ${reserve}, and only after that let the claim be created again.`;
}

export const claimCameBackEmpty = defineRule({
  id: 'claim-came-back-empty',
  kinds: [PersistentVolumeClaim],
  entries: {
    'claim.came-back-empty': {
      title: 'A claim came back without its data',
      meaning:
        'The claim is bound to a new volume, while the volume of an earlier claim with the same name is still retained and unused. This is only information if that volume was not retained by this plugin.',
      causes: [
        'A controller created the claim again before the volume was reserved for it.',
        'The claim asks for another size, class or access mode than the volume has.',
      ],
      fix: 'Pause what deploys the claim, stop its pods and delete it. Reserve the old volume for its name with `reattach-data`, then let it be created again. If the fresh start was meant, purge the old volume.',
    },
  },
  check(claim, context) {
    const { graph } = context;
    if (claim.deletionTimestamp || claim.status.phase !== 'Bound')
      return undefined;
    const current = graph.targetsOf(claim, 'binds').find(PersistentVolume.is);
    const isReattached =
      current?.annotations[retentionMarks.origin] && !retentionOf(current);
    if (isReattached || claim.spec.dataSource) return undefined;
    const isNewerThan = (volume: PersistentVolume) =>
      timeOf((current ?? claim).creationTimestamp) >=
      timeOf(volume.creationTimestamp);
    const volumes = keptVolumes(graph, `${claim.namespace}/${claim.name}`)
      .filter(
        volume =>
          volume.name !== claim.spec.volumeName &&
          isUnbound(volume, context) &&
          isNewerThan(volume) &&
          !isStrangers(claim, volume, graph),
      )
      .sort(
        (a, b) => timeOf(a.creationTimestamp) - timeOf(b.creationTimestamp),
      );
    const volume =
      volumes.find(one => retentionOf(one)?.reservedFor) ??
      volumes.find(retentionOf) ??
      volumes.at(0);
    if (!volume) return undefined;

    const others = volumes.filter(one => one !== volume);
    const retention = retentionOf(volume);
    return {
      code: 'claim.came-back-empty',
      severity: retention ? 'warning' : 'info',
      stops: 'nothing',
      subject: claim,
      chain: [volume],
      summary: sentences(
        `${titled(claim)} came back on a new, empty volume.`,
        `Its earlier data is still on ${named(volume)}, which nothing uses.`,
        others.length > 0 &&
          `Earlier claims of this name also left ${listed(
            others.map(({ name }) => code(name)),
          )}.`,
      ),
      evidence: [
        ...fact('New volume', claim.spec.volumeName),
        ...fact('Retained volume', volume.name),
        ...fact('Retained at', retention?.at),
        ...fact('Its size', volume.spec.capacity?.storage),
        ...fact('Its class', volume.spec.storageClassName),
      ],
      advice: sentences(
        'To get the data back, pause what deploys the claim and remove the pods that mount it.',
        current?.spec.persistentVolumeReclaimPolicy !== 'Retain' &&
          'Copy what has been written since, because the new volume is destroyed with the claim.',
        wayBack(volume),
        'The claim must ask for the class of that volume, and for no more than its size.',
        `If the fresh start was meant, ${
          retention ? 'purge' : 'delete'
        } the old volume.`,
      ),
      since: claim.creationTimestamp,
    };
  },
});
