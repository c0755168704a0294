import { Select } from '@backstage/ui';
import { TREND_DAYS } from '../../overview/parseAddress';
import { useTrend } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { LoadState } from './LoadState';
import { TrendChart } from './TrendChart';

const periods = TREND_DAYS.map(id => ({
  id,
  label: id === '1' ? 'Last 24 hours' : `Last ${id} days`,
}));

export function TrendPanel() {
  const text = useTextStyles();
  const { filter, days, change } = useAddress();
  const result = useTrend({ ...filter, days });
  const points = result.answer?.points;
  return (
    <Panel
      title="Trend"
      aside={
        <Select
          aria-label="Period"
          style={{ width: 150, marginBlock: -4 }}
          options={periods}
          value={String(days)}
          onChange={key => change({ days: String(key) })}
        />
      }
    >
      <div className={text.stack}>
        <LoadState result={result} what="the trend" />
        {points && points.length > 0 && <TrendChart points={points} />}
        {points?.length === 0 && !result.failure && (
          <Notice look="waiting" title="There is no history yet">
            It begins with the first scan of a cluster.
          </Notice>
        )}
      </div>
    </Panel>
  );
}
