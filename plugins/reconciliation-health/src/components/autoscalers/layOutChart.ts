import type { ReplicaChange } from 'backstage-plugin-reconciliation-health-common';

export const CHART_HEIGHT = 236;
export const PLOT_LEFT = 44;
const INSET = 16;

/** Two plots above one time axis, since replicas and load share no unit. */
export const plots = {
  replicas: { top: 26, bottom: 100 },
  load: { top: 140, bottom: 212 },
};

function scale({ top, bottom }: typeof plots.load, highest: number) {
  return (value: number) => bottom - (value / highest) * (bottom - top);
}

/** The autoscaler follows whichever metric is highest against its target. */
function loadOf({ state }: ReplicaChange): number | undefined {
  const ratios = state.metrics.flatMap(({ ratio }) => ratio ?? []);
  return ratios.length > 0 ? Math.max(...ratios) : undefined;
}

export function layOutChart(changes: ReplicaChange[], width: number) {
  const times = changes.map(({ at }) => Date.parse(at));
  const span = Math.max(...times) - times[0];
  const usable = width - PLOT_LEFT - 2 * INSET;
  const mostReplicas = Math.max(
    1,
    ...changes.flatMap(({ from = 0, to }) => [from, to]),
  );
  const mostLoad =
    Math.ceil(
      2 * Math.max(1.5, ...changes.map(change => loadOf(change) ?? 0)),
    ) / 2;
  const replicasY = scale(plots.replicas, mostReplicas);
  const loadY = scale(plots.load, mostLoad);

  const points = changes.map((change, index) => {
    const load = loadOf(change);
    const share = span > 0 ? (times[index] - times[0]) / span : 0.5;
    return {
      change,
      x: PLOT_LEFT + INSET + share * usable,
      fromY: replicasY(change.from ?? change.to),
      toY: replicasY(change.to),
      loadY: load === undefined ? undefined : loadY(load),
    };
  });
  const steps = points.map(({ x, fromY, toY }) => `H${x}V${fromY}V${toY}`);
  const loads = points.map(({ x, loadY: y }, index) =>
    y === undefined
      ? ''
      : `${points[index - 1]?.loadY === undefined ? 'M' : 'L'}${x},${y}`,
  );
  const fewestReplicas = Math.min(...changes.map(({ to }) => to));
  const replicaTicks = new Set([0, mostReplicas]);
  // Only where its label has room between the others.
  if (Math.abs(fewestReplicas / mostReplicas - 0.5) <= 0.3)
    replicaTicks.add(fewestReplicas);
  return {
    points,
    replicasPath: `M${PLOT_LEFT},${points[0].fromY}${steps.join('')}H${width}`,
    loadPath: loads.join(''),
    targetY: loadY(1),
    ticks: [
      ...[...replicaTicks].map(count => ({
        y: replicasY(count),
        label: `${count}`,
      })),
      ...(mostLoad > 5 ? [0, mostLoad] : [0, 1, mostLoad]).map(load => ({
        y: loadY(load),
        label: `${load}×`,
      })),
    ],
  };
}
