import { alpha, makeStyles, type Theme } from '@material-ui/core/styles';

export const MONOSPACE =
  'ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace';

/** A background that sets something apart from its card, in any theme. */
export function insetColor({ palette }: Theme): string {
  return alpha(palette.text.primary, palette.type === 'dark' ? 0.08 : 0.05);
}

export const useTextStyles = makeStyles(
  theme => ({
    body: {
      fontSize: '0.875rem',
      lineHeight: 1.6,
      margin: 0,
      overflowWrap: 'anywhere',
    },
    muted: {
      fontSize: '0.8125rem',
      lineHeight: 1.45,
      color: theme.palette.textSubtle,
      margin: 0,
      overflowWrap: 'anywhere',
    },
    code: {
      fontFamily: MONOSPACE,
      fontSize: '0.9em',
      padding: '0.1em 0.3em',
      borderRadius: 4,
      background: insetColor(theme),
      overflowWrap: 'anywhere',
      boxDecorationBreak: 'clone',
    },
    row: {
      display: 'flex',
      flexWrap: 'wrap',
      alignItems: 'center',
      gap: theme.spacing(0.5, 1.5),
    },
    stack: {
      display: 'grid',
      gridTemplateColumns: 'minmax(0, 1fr)',
      alignContent: 'start',
      gap: theme.spacing(2),
    },
    tightStack: {
      display: 'grid',
      gridTemplateColumns: 'minmax(0, 1fr)',
      gap: theme.spacing(0.75),
    },
  }),
  { name: 'ReconciliationHealthText' },
);
