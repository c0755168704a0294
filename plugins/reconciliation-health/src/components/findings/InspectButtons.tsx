import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { type Inspection, useActions } from '../../actions/ActionsContext';
import { useEntityObjects } from '../../health/useEntityObjects';
import { SmallButton } from '../common/SmallButton';

/** The logs of the finding's pod, and the Events of the last of the entity's own objects on its way to the cause. */
export function InspectButtons({ finding }: { finding: EntityFinding }) {
  const { inspect } = useActions();
  const clusters = useEntityObjects().answer?.clusters ?? [];
  const own = finding.chain.flatMap(ref => {
    const cluster = clusters.find(
      ({ name }) => name === (ref.cluster ?? finding.cluster),
    );
    const object =
      ref.uid && cluster?.objects.find(one => one.ref.uid === ref.uid);
    return cluster && object ? [{ cluster: cluster.name, object }] : [];
  });
  const pod = own.find(({ object }) => object.ref.kind === 'Pod');
  const button = (
    label: string,
    reads: Inspection['reads'],
    about?: Inspection,
  ) =>
    about && (
      <SmallButton
        aria-label={`${label}: ${about.object.ref.name}`}
        aria-haspopup="dialog"
        onClick={() => inspect({ ...about, reads })}
      >
        {label}
      </SmallButton>
    );

  return (
    <>
      {button('Logs', 'logs', pod)}
      {button('Events', 'events', pod ?? own.at(-1))}
    </>
  );
}
