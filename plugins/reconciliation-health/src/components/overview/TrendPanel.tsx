import { useTrend } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { CompleteSince } from '../common/LeftOut';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { LoadState } from './LoadState';
import { PeriodSelect } from './PeriodSelect';
import { TrendChart } from './TrendChart';

export function TrendPanel() {
  const text = useTextStyles();
  const { filter, days } = useAddress();
  const result = useTrend({ ...filter, days });
  const points = result.answer?.points;
  return (
    <Panel title="Trend" aside={<PeriodSelect />}>
      <div className={text.stack}>
        <LoadState result={result} what="the trend" />
        {points && points.length > 0 && (
          <TrendChart {...result.answer} points={points} />
        )}
        <CompleteSince time={result.answer?.completeSince} />
        {points?.length === 0 && !result.failure && (
          <Notice look="waiting" title="There is no history yet">
            It begins with the first scan of a cluster.
          </Notice>
        )}
      </div>
    </Panel>
  );
}
