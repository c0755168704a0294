import { CopyTextButton } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import { insetColor, MONOSPACE } from './useTextStyles';

const useStyles = makeStyles(theme => ({
  block: {
    display: 'flex',
    alignItems: 'flex-start',
    borderRadius: 6,
    background: insetColor(theme),
    '& button': { margin: 3, flex: 'none' },
    '& button svg': { width: 16, height: 16, color: theme.palette.textSubtle },
  },
  text: {
    flex: 1,
    minWidth: 0,
    margin: 0,
    padding: theme.spacing(1.25, 1.5),
    fontFamily: MONOSPACE,
    fontSize: '0.8125rem',
    lineHeight: 1.5,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
}));

/** Older Backstages have no such property, and a quiet button anyway. */
const quietLook = { variant: 'tertiary' } as const;

export function CodeBlock({ text, label }: { text: string; label: string }) {
  const classes = useStyles();
  return (
    <div className={classes.block}>
      <pre className={classes.text}>{text}</pre>
      <CopyTextButton text={text} aria-label={`Copy ${label}`} {...quietLook} />
    </div>
  );
}
