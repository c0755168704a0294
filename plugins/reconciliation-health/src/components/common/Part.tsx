import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';
import { useTextStyles } from './useTextStyles';

const useStyles = makeStyles({
  heading: { margin: 0, fontSize: '0.875rem', fontWeight: 700 },
});

export function Part({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}) {
  return (
    <div className={useTextStyles().tightStack}>
      <h4 className={useStyles().heading}>{title}</h4>
      {children}
    </div>
  );
}
