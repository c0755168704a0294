import { makeStyles } from '@material-ui/core/styles';

export const useTableStyles = makeStyles(theme => ({
  table: {
    width: '100%',
    borderCollapse: 'collapse',
    fontSize: '0.8125rem',
    '& th, & td': { padding: theme.spacing(0.5, 1, 0.5, 0), textAlign: 'left' },
    '& td': { overflowWrap: 'anywhere' },
    '& th': {
      fontWeight: 400,
      color: theme.palette.textSubtle,
      borderBottom: `1px solid ${theme.palette.divider}`,
    },
  },
}));
