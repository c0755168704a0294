import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  details: {
    '& > summary': {
      cursor: 'pointer',
      fontSize: '0.8125rem',
      color: theme.palette.textSubtle,
    },
    '&[open] > summary': { marginBottom: theme.spacing(1) },
  },
}));

export function Disclosure(props: { title: string; children: ReactNode }) {
  return (
    <details className={useStyles().details}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}
