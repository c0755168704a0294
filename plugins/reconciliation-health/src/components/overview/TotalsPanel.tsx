import type { Health } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { useOverview } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { PER_PAGE } from '../../overview/usePages';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { HealthTotals } from './HealthTotals';
import { LoadState } from './LoadState';

/** Its tiles set the health filter, so they count without it. */
export function TotalsPanel() {
  const text = useTextStyles();
  const { filter, sorting, linkTo } = useAddress();
  // Without a health filter this is the table's first page, and they share one request.
  const result = useOverview({
    ...filter,
    health: undefined,
    ...sorting,
    limit: PER_PAGE,
  });
  const totals = result.answer?.totals;
  const toggle = (health: Health) =>
    linkTo({ health: filter.health?.join() === health ? undefined : health });
  return (
    <Panel
      title="Totals"
      aside={
        totals && (
          <p className={text.muted}>{plural(totals.entities, 'component')}</p>
        )
      }
    >
      <div className={text.stack}>
        <LoadState result={result} what="the totals" />
        {totals && (
          <HealthTotals
            totals={totals}
            outdated={Boolean(
              result.failure || result.answer?.staleClusters?.length,
            )}
            chosen={filter.health}
            linkTo={toggle}
          />
        )}
      </div>
    </Panel>
  );
}
