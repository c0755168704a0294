import {
  type ClusterScanStatus,
  isRuleErrorGap,
  platformReadPermission,
} from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { useClusters, useSetup } from '../../overview/queries';
import { statusOfScan } from '../../overview/statusOfScan';
import { Ago } from '../common/Ago';
import { Disclosure } from '../common/Disclosure';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { GapList } from '../status/GapList';
import { SetupLink } from '../status/SetupLink';
import { LoadState } from './LoadState';

export function ScansPanel() {
  const text = useTextStyles();
  const result = useClusters();
  const clusters = result.answer?.items;
  const hasSetup = !useSetup().failure;
  return (
    <Panel title="Scan status">
      <div className={text.stack}>
        <LoadState result={result} what="the clusters" />
        {clusters?.length === 0 && (
          <Notice
            look="unknown"
            title="Backstage knows of no cluster"
            action={<SetupLink />}
          >
            Clusters come from the configuration of the Kubernetes plugin.
          </Notice>
        )}
        {clusters && clusters.length > 0 && (
          <DividedList limit={Infinity}>
            {clusters.map(cluster => (
              <Scan
                key={cluster.name}
                cluster={cluster}
                outdated={Boolean(result.failure)}
                hasSetup={hasSetup}
              />
            ))}
          </DividedList>
        )}
        {clusters?.some(one => one.observedAt && !one.blindSpots) && (
          <Notice look="locked" title="You may not see errors and gaps">
            <Sentence
              text={`Ask your Backstage administrators for the permission \`${platformReadPermission.name}\`.`}
            />
          </Notice>
        )}
      </div>
    </Panel>
  );
}

function Scan(props: {
  cluster: ClusterScanStatus;
  outdated: boolean;
  /** The reader may open the set-up, which explains what keeps a cluster from being read. */
  hasSetup: boolean;
}) {
  const { name, observedAt, error, blindSpots } = props.cluster;
  const { hasSetup } = props;
  const gaps = blindSpots?.filter(gap => !hasSetup || isRuleErrorGap(gap));
  const gapsInSetup = (blindSpots?.length ?? 0) - (gaps?.length ?? 0);
  const text = useTextStyles();
  const status = statusOfScan(props.cluster);
  return (
    <li className={text.tightStack}>
      <div className={text.row}>
        <strong className={text.body}>{name}</strong>
        {props.outdated ? (
          <StatusLabel look="waiting" label={`Last seen: ${status.label}`} />
        ) : (
          <StatusLabel {...status} />
        )}
        {observedAt && (
          <Facts>
            <span>
              read <Ago time={observedAt} />
            </span>
            {blindSpots?.length === 0 && 'no gaps'}
            {gapsInSetup > 0 && plural(gapsInSetup, 'gap')}
          </Facts>
        )}
        {hasSetup && (error || gapsInSetup > 0 || status.look !== 'ok') && (
          <SetupLink />
        )}
      </div>
      {error && !hasSetup && <p className={text.body}>{error}</p>}
      {gaps && gaps.length > 0 && (
        <Disclosure
          title={`${plural(
            gaps.length,
            'gap',
          )}, where a problem would not show`}
        >
          <div className={text.body}>
            <GapList gaps={gaps} />
          </div>
        </Disclosure>
      )}
    </li>
  );
}
