import CircularProgress from '@material-ui/core/CircularProgress';
import { useTextStyles } from '../common/useTextStyles';

export function Working({ children }: { children: string }) {
  const text = useTextStyles();
  return (
    <div role="status" className={`${text.row} ${text.body}`}>
      <CircularProgress size={18} aria-hidden />
      {children}
    </div>
  );
}
