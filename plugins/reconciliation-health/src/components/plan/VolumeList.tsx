import type { VolumeFate } from 'backstage-plugin-reconciliation-health-common';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import type { Status } from '../common/Status';
import { SummaryRow } from '../common/SummaryRow';
import { useOwnCluster } from './ClusterNames';
import { withSecrets } from '../common/withSecrets';

/** Worst first. */
const fates: Record<VolumeFate['fate'], Status> = {
  destroyed: { look: 'error', label: 'Destroyed' },
  unknown: { look: 'warning', label: 'Unknown' },
  kept: { look: 'ok', label: 'Kept' },
};
const order = Object.keys(fates);
const KEPT_SHOWN = 5;

/** Only volumes that are kept are ever folded away. */
export function VolumeList({ volumes }: { volumes: VolumeFate[] }) {
  const ownCluster = useOwnCluster();
  const sorted = [...volumes].sort(
    (a, b) => order.indexOf(a.fate) - order.indexOf(b.fate),
  );
  const spansNamespaces =
    new Set(
      volumes.flatMap(
        ({ claim, holder }) => (claim ?? holder)?.namespace ?? [],
      ),
    ).size > 1;
  const atRisk = volumes.filter(({ fate }) => fate !== 'kept').length;
  return (
    <DividedList limit={atRisk + KEPT_SHOWN}>
      {sorted.map(
        (
          { claim, volume, holder, origin, fate, size, note, secrets },
          index,
        ) => (
          <SummaryRow
            key={index}
            name={
              origin ?? (claim ?? holder ?? volume)?.name ?? 'Unnamed volume'
            }
            status={fates[fate]}
            outdated={false}
            detail={note}
          >
            <Facts>
              {spansNamespaces &&
                (claim ?? holder)?.namespace &&
                `in ${(claim ?? holder)?.namespace}`}
              {size}
              {holder?.kind}
              {(claim ?? origin) && volume && `volume ${volume.name}`}
              {withSecrets(secrets)}
              {ownCluster &&
                `cluster ${(claim ?? holder ?? volume)?.cluster ?? ownCluster}`}
            </Facts>
          </SummaryRow>
        ),
      )}
    </DividedList>
  );
}
