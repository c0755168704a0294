import { Select } from '@backstage/ui';
import { TREND_DAYS } from '../../overview/parseAddress';
import { useAddress } from '../../overview/useAddress';

const periods = TREND_DAYS.map(id => ({
  id,
  label: id === '1' ? 'Last 24 hours' : `Last ${id} days`,
}));

export function PeriodSelect() {
  const { days, change } = useAddress();
  return (
    <Select
      aria-label="Period"
      style={{ width: 150, marginBlock: -4 }}
      options={periods}
      value={String(days)}
      onChange={key => change({ days: String(key) })}
    />
  );
}
