import { makeStyles } from '@material-ui/core/styles';
import type { PodLogs } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { CodeBlock } from '../common/CodeBlock';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  // In reverse, so that it opens at its end, where a failure is told.
  tail: {
    display: 'flex',
    flexDirection: 'column-reverse',
    maxHeight: 320,
    overflowY: 'auto',
    '& > *': { flex: 'none' },
    '&:focus-visible': { outline: `2px solid ${theme.palette.primary.main}` },
  },
}));

export function LogList({ items, omitted }: PodLogs) {
  const classes = useStyles();
  const text = useTextStyles();
  if (items.length === 0)
    return (
      <p className={text.body}>
        No container has started, so there is no log. Its Events may say why.
      </p>
    );

  return (
    <div className={text.stack}>
      {items.map(({ container, previous, state, tail, isCut, error }) => {
        const run = `${previous ? 'Previous' : 'Current'} run of ${container}`;
        return (
          <div key={run} className={text.tightStack}>
            <p className={text.body}>
              <strong>{run}.</strong> {state}{' '}
              {tail === '' && 'Its log is empty.'}{' '}
              {isCut && 'These are its last lines.'}
            </p>
            {error && (
              <Notice look="offline" title="Its log could not be read">
                <Sentence text={error} />
              </Notice>
            )}
            {tail && (
              <div
                role="group"
                aria-label={run}
                // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that the arrow keys can scroll it
                tabIndex={0}
                className={classes.tail}
              >
                <CodeBlock
                  text={tail}
                  label={`the log of the ${run.toLowerCase()}`}
                />
              </div>
            )}
          </div>
        );
      })}
      {omitted > 0 && (
        <p className={text.muted}>Left out: {plural(omitted, 'more run')}.</p>
      )}
    </div>
  );
}
