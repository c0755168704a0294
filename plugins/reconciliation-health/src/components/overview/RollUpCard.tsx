import ArrowForward from '@material-ui/icons/ArrowForward';
import { stringifyEntityRef } from '@backstage/catalog-model';
import { Link } from '@backstage/core-components';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { OverviewItem } from 'backstage-plugin-reconciliation-health-common';
import { changeQuery, type QueryChanges } from '../../overview/changeQuery';
import { useOverview } from '../../overview/queries';
import { statusOfItem } from '../../overview/statusOfItem';
import { overviewRouteRef } from '../../routing/routes';
import { useOptionalRoute } from '../../routing/useOptionalRoute';
import { Ago } from '../common/Ago';
import { DividedList } from '../common/DividedList';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { ComponentLink } from './ComponentLink';
import { HealthTotals } from './HealthTotals';
import { LoadState } from './LoadState';
import { StaleNotice } from './StaleNotice';
import { WorstFinding } from './WorstFinding';

const WORST_SHOWN = 3;

/** The health of a system's components, or of those that a group and the groups below it own. */
export function RollUpCard() {
  const { entity } = useEntity();
  const ref = stringifyEntityRef(entity);
  const field = ref.startsWith('system:') ? 'system' : 'owner';
  // The key keeps one entity's answer off the next one's page.
  return <RollUp key={ref} field={field} entityRef={ref} />;
}

function RollUp(props: { field: 'system' | 'owner'; entityRef: string }) {
  const text = useTextStyles();
  const filter = {
    [props.field]: [props.entityRef],
    childGroups: props.field === 'owner' || undefined,
  };
  const result = useOverview({ ...filter, limit: WORST_SHOWN });
  const { items = [], totals, staleClusters = [] } = result.answer ?? {};
  const outdated = Boolean(result.failure);
  const troubled = items.filter(i => i.health !== 'healthy' || i.worstFinding);

  const page = useOptionalRoute(overviewRouteRef);
  const linkTo = (more?: QueryChanges) =>
    `${page}?${changeQuery(undefined, { ...filter, ...more })}`;
  const link = page && items.length > 0 && (
    <Link
      to={linkTo()}
      className={text.row}
      style={{ gap: 4, fontSize: '0.875rem' }}
    >
      View all
      <ArrowForward fontSize="inherit" />
    </Link>
  );
  return (
    <Panel title="Component health" aside={link}>
      <div className={text.stack}>
        <LoadState result={result} what="the components’ health" />
        <StaleNotice clusters={staleClusters} />
        {totals?.entities === 0 && !outdated && (
          <Notice look="unlinked" title="There are no components to show">
            {props.field === 'system'
              ? 'It has'
              : 'It and the groups below it own'}{' '}
            none that is linked to a cluster and that you may read.
          </Notice>
        )}
        {totals && totals.entities > 0 && (
          <HealthTotals
            totals={totals}
            outdated={outdated || staleClusters.length > 0}
            linkTo={page ? health => linkTo({ health }) : undefined}
          />
        )}
        {troubled.length > 0 && (
          <DividedList label="Worst first">
            {troubled.map(item => (
              <Troubled key={item.entityRef} item={item} outdated={outdated} />
            ))}
          </DividedList>
        )}
      </div>
    </Panel>
  );
}

function Troubled(props: { item: OverviewItem; outdated: boolean }) {
  const { item, outdated } = props;
  const text = useTextStyles();
  return (
    <li className={text.body}>
      <div className={text.row} style={{ marginBottom: 4 }}>
        <ComponentLink entityRef={item.entityRef} title={item.title} />
        <StatusLabel {...statusOfItem(item, outdated)} />
        {item.worstFinding && (
          <span className={text.muted}>
            began <Ago time={item.worstFinding.since} />
          </span>
        )}
      </div>
      <WorstFinding item={item} />
    </li>
  );
}
