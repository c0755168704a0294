import Select from '@material-ui/core/Select';
import { makeStyles } from '@material-ui/core/styles';
import { TREND_DAYS } from '../../overview/parseAddress';
import { useAddress } from '../../overview/useAddress';

const useStyles = makeStyles(theme => ({
  period: {
    marginBlock: theme.spacing(-0.5),
    fontSize: '0.875rem',
    '& select': { paddingBlock: theme.spacing(1) },
  },
}));

export function PeriodSelect() {
  const { days, change } = useAddress();
  return (
    <Select
      native
      variant="outlined"
      className={useStyles().period}
      inputProps={{ 'aria-label': 'Period' }}
      value={days}
      onChange={event => change({ days: String(event.target.value) })}
    >
      {TREND_DAYS.map(period => (
        <option key={period} value={period}>
          {period === '1' ? 'Last 24 hours' : `Last ${period} days`}
        </option>
      ))}
    </Select>
  );
}
