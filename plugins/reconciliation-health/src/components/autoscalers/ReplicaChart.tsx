import { makeStyles } from '@material-ui/core/styles';
import type { ReplicaChange } from 'backstage-plugin-reconciliation-health-common';
import type { KeyboardEvent, MouseEvent } from 'react';
import useMeasure from 'react-use/esm/useMeasure';
import { useLook } from '../common/useLook';
import { useTextStyles } from '../common/useTextStyles';
import { describeChange, describeMetrics, formatTime } from './changeWording';
import { CHART_HEIGHT, layOutChart, PLOT_LEFT, plots } from './layOutChart';

const UNMEASURED_WIDTH = 600;

const useStyles = makeStyles(({ palette }) => ({
  chart: {
    cursor: 'pointer',
    userSelect: 'none',
    borderRadius: 6,
    '&:focus-visible': {
      outline: `2px solid ${palette.primary.main}`,
      outlineOffset: 4,
    },
    '& svg': { display: 'block' },
    '& text': { fontSize: 12, fill: palette.textSubtle },
  },
  grid: { stroke: palette.divider },
  target: { stroke: palette.textSubtle, strokeDasharray: '6 4' },
  cursor: {
    stroke: palette.text.primary,
    strokeOpacity: 0.14,
    strokeWidth: 14,
  },
}));

export function ReplicaChart(props: {
  label: string;
  changes: ReplicaChange[];
  chosen: ReplicaChange;
  onChoose(change: ReplicaChange): void;
}) {
  const { changes, chosen, onChoose } = props;
  const classes = useStyles();
  const text = useTextStyles();
  const replicasColor = useLook('info').color;
  const loadColor = useLook('warning').color;
  const [measure, measured] = useMeasure<HTMLDivElement>();
  const width = measured.width || UNMEASURED_WIDTH;
  const { points, replicasPath, loadPath, targetY, ticks } = layOutChart(
    changes,
    width,
  );
  const index = changes.indexOf(chosen);
  const lastIndex = changes.length - 1;
  const metricNames = chosen.state.metrics.map(({ name }) => name);

  const onKeyDown = (event: KeyboardEvent) => {
    const next = {
      ArrowLeft: index - 1,
      ArrowDown: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index + 1,
      Home: 0,
      End: lastIndex,
    }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    onChoose(changes[next] ?? chosen);
  };
  const onClick = ({ clientX, currentTarget }: MouseEvent) => {
    const clicked = clientX - currentTarget.getBoundingClientRect().left;
    const nearest = points.reduce((a, b) =>
      Math.abs(b.x - clicked) < Math.abs(a.x - clicked) ? b : a,
    );
    onChoose(nearest.change);
  };

  return (
    <div className={text.tightStack}>
      <div
        ref={measure}
        className={classes.chart}
        role="slider"
        tabIndex={0}
        aria-label={props.label}
        aria-valuemin={0}
        aria-valuemax={lastIndex}
        aria-valuenow={index}
        aria-valuetext={`${formatTime(chosen.at)}: ${describeChange(
          chosen,
        )}. ${describeMetrics(chosen.state.metrics)}`}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <svg width="100%" height={CHART_HEIGHT} aria-hidden>
          <line
            className={classes.cursor}
            x1={points[index].x}
            x2={points[index].x}
            y1={plots.replicas.top - 7}
            y2={plots.load.bottom}
          />
          <text y={plots.replicas.top - 14}>Replicas</text>
          <text y={plots.load.top - 14}>
            {metricNames.length === 1 ? metricNames[0] : 'Highest metric'} at
            each change, against its target (dashed)
          </text>
          {ticks.map(({ y, label }) => (
            <g key={y}>
              <line
                className={classes.grid}
                x1={PLOT_LEFT}
                x2={width}
                y1={y}
                y2={y}
              />
              <text x={PLOT_LEFT - 8} y={y + 4} textAnchor="end">
                {label}
              </text>
            </g>
          ))}
          <line
            className={classes.target}
            x1={PLOT_LEFT}
            x2={width}
            y1={targetY}
            y2={targetY}
          />
          <path
            d={replicasPath}
            fill="none"
            stroke={replicasColor}
            strokeWidth={2}
          />
          <path
            d={loadPath}
            fill="none"
            stroke={loadColor}
            strokeDasharray="1 3"
          />
          {points.map(({ change, x, toY, loadY }) => {
            const r = change === chosen ? 5.5 : 3.5;
            return (
              <g key={change.at}>
                {change.by === 'other' ? (
                  <rect
                    x={x - r - 1}
                    y={toY - r - 1}
                    width={2 * r + 2}
                    height={2 * r + 2}
                    fill={replicasColor}
                  />
                ) : (
                  <circle cx={x} cy={toY} r={r} fill={replicasColor} />
                )}
                {loadY !== undefined && (
                  <circle cx={x} cy={loadY} r={r} fill={loadColor} />
                )}
              </g>
            );
          })}
          <text x={PLOT_LEFT} y={CHART_HEIGHT - 4}>
            {formatTime(changes[0].at)}
          </text>
          <text x={width} y={CHART_HEIGHT - 4} textAnchor="end">
            {formatTime(changes[lastIndex].at)}
          </text>
        </svg>
      </div>
      <p className={text.muted}>
        Click a change, or use the arrow keys, to see the state then.
        {changes.some(({ by }) => by === 'other') &&
          ' A square marks a change that the autoscaler did not make.'}
      </p>
    </div>
  );
}
