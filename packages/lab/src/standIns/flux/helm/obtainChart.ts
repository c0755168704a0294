import type { KubeClient } from '../../../kube/KubeClient';
import { kinds } from '../../../kube/kinds';
import type { ObjectRef } from '../../../kube/types';
import { getCondition, isReady } from '../conditions';
import { NotReadyError } from '../NotReadyError';
import { type Chart, findChart } from '../sources/charts';
import type { HelmChart } from '../types';
import type { HelmRelease } from './types';

export function chartSourceOf({
  metadata,
  spec: { chart, chartRef },
}: HelmRelease): ObjectRef {
  if (chartRef)
    return { ...kinds.helmChart, namespace: metadata.namespace, ...chartRef };
  const namespace = chart?.spec.sourceRef.namespace ?? metadata.namespace;
  return {
    ...kinds.helmChart,
    namespace,
    name: `${metadata.namespace}-${metadata.name}`,
  };
}

/** Creates the release's HelmChart if it has a template for one, and gives the chart once that is ready. */
export async function obtainChart(
  client: KubeClient,
  release: HelmRelease,
): Promise<Chart> {
  const { spec, status } = release;
  const ref = chartSourceOf(release);
  const label = `${ref.namespace}/${ref.name}`;
  if (spec.chart) {
    const {
      chart,
      version = '*',
      interval = spec.interval,
      sourceRef,
    } = spec.chart.spec;
    const template = {
      ...kinds.helmChart,
      metadata: { namespace: ref.namespace, name: ref.name },
      spec: {
        chart,
        version,
        interval,
        sourceRef: { kind: sourceRef.kind, name: sourceRef.name },
      },
    };
    await client.apply(template, 'helm-controller');
    status.helmChart = label;
  }

  const source = await client.get<HelmChart>(ref);
  if (!source)
    throw new NotReadyError(
      'ArtifactFailed',
      `could not get Source object: ${ref.kind} "${ref.name}" not found`,
    );
  const chart = isReady(source) && findChart(source.spec.chart);
  if (chart) return chart;
  const ready = getCondition(source, 'Ready');
  const cause =
    ready?.status === 'False'
      ? ready.message
      : 'latest generation of object has not been reconciled';
  throw new NotReadyError(
    'SourceNotReady',
    `${ref.kind} '${label}' is not ready: ${cause}`,
  );
}
