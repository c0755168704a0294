import { alpha, makeStyles } from '@material-ui/core/styles';
import type { OverviewTrend } from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import { type KeyboardEvent, useState } from 'react';
import { useLook } from '../common/useLook';
import { insetColor, useTextStyles } from '../common/useTextStyles';

/** A short history keeps narrow bars, and leaves room to say where it begins. */
const MIN_COLUMNS = 16;

const useStyles = makeStyles(theme => ({
  frame: {
    display: 'grid',
    gridTemplateColumns: 'auto minmax(0, 1fr)',
    gap: theme.spacing(0.5, 1),
    fontSize: 12,
    lineHeight: 1,
    color: theme.palette.textSubtle,
  },
  scale: { display: 'grid', alignContent: 'space-between', textAlign: 'right' },
  times: { gridColumn: 2, display: 'flex', justifyContent: 'space-between' },
  plot: {
    display: 'flex',
    height: 98,
    borderTop: `1px dashed ${theme.palette.divider}`,
    borderBottom: `1px solid ${theme.palette.textSubtle}`,
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: 3,
    },
  },
  before: { alignSelf: 'center', textAlign: 'center', overflow: 'hidden' },
  column: {
    flex: '1 1 0',
    minWidth: 0,
    display: 'flex',
    flexDirection: 'column-reverse',
    '& > div': { margin: '0 12%' },
  },
  chosen: { background: insetColor(theme) },
  swatch: { display: 'inline-block', width: 12, height: 12, marginRight: 6 },
}));

const formatTime = (time: string) =>
  DateTime.fromISO(time, { locale: 'en' }).toFormat('LLL d, HH:mm');

/** Stacked bars. The pointer or the arrow keys choose the one whose numbers the legend gives. */
export function TrendChart({ points, completeSince }: OverviewTrend) {
  const classes = useStyles();
  const text = useTextStyles();
  const critical = { background: useLook('error').color };
  const { color } = useLook('warning');
  const pale = alpha(color, 0.25);
  const warning = {
    background: `repeating-linear-gradient(135deg, ${color} 0 2px, ${pale} 2px 5px)`,
  };

  const [wanted, choose] = useState(Infinity);
  const last = points.length - 1;
  const index = Math.max(0, Math.min(wanted, last));
  const chosen = points[index];
  const top = Math.max(1, ...points.map(p => p.critical + p.warning));
  const height = (count: number) => `${(100 * count) / top}%`;
  const isShort = points.length < MIN_COLUMNS / 2;

  const onKeyDown = (event: KeyboardEvent) => {
    const next = {
      ArrowLeft: index - 1,
      ArrowDown: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index + 1,
      Home: 0,
      End: Infinity,
    }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(next);
  };

  return (
    <div className={text.tightStack}>
      <div className={`${text.row} ${text.muted}`}>
        <span style={{ marginRight: 'auto' }}>
          Components with findings, {formatTime(chosen.at)}
        </span>
        <span>
          <span className={classes.swatch} style={critical} />
          {chosen.critical} critical
        </span>
        <span>
          <span className={classes.swatch} style={warning} />
          {chosen.warning} warning
        </span>
      </div>
      <div className={classes.frame}>
        <div aria-hidden className={classes.scale}>
          <span>{top}</span>
          <span>0</span>
        </div>
        <div
          role="slider"
          tabIndex={0}
          aria-label="Components with findings over time"
          aria-valuemin={0}
          aria-valuemax={last}
          aria-valuenow={index}
          aria-valuetext={`${formatTime(chosen.at)}: ${
            chosen.critical
          } critical, ${chosen.warning} warning`}
          className={classes.plot}
          onKeyDown={onKeyDown}
          onMouseLeave={() => choose(Infinity)}
        >
          {isShort && (
            <div
              className={classes.before}
              style={{ flex: `${MIN_COLUMNS - points.length} 1 0` }}
            >
              {completeSince ? 'Left out' : 'No earlier history'}
            </div>
          )}
          {points.map((point, at) => (
            <div
              key={at}
              className={`${classes.column} ${
                at === index ? classes.chosen : ''
              }`}
              onMouseEnter={() => choose(at)}
            >
              <div style={{ ...critical, height: height(point.critical) }} />
              <div style={{ ...warning, height: height(point.warning) }} />
            </div>
          ))}
        </div>
        <div aria-hidden className={classes.times}>
          <span>{!isShort && formatTime(points[0].at)}</span>
          <span>{formatTime(points[last].at)}</span>
        </div>
      </div>
    </div>
  );
}
