import { kinds } from '../../../kube/kinds';
import { sha256 } from '../../../util/sha256';
import { timestamp } from '../../../util/timestamp';
import type { StandInContext } from '../../runtime/StandInContext';
import { removeConditions, setCondition } from '../conditions';
import { NotReadyError } from '../NotReadyError';
import { runFluxController } from '../runFluxController';
import type { HelmChart, Source, WithStatus } from '../types';
import { chartsUrl, findChart } from './charts';
import { onNewArtifact } from './onNewArtifact';

type Repository = Source<{
  url: string;
  type?: string;
  ref?: { branch?: string };
}>;

/** Plays source-controller. Only the lab's own two URLs can be fetched. */
export function startSources(context: StandInContext): void {
  const { client, git } = context;

  const gitRepositories = runFluxController<Repository>(context, {
    kind: kinds.gitRepository,
    reconcile: async repository => {
      const { url, ref } = repository.spec;
      if (url !== git.url) {
        throw new NotReadyError(
          'GitOperationFailed',
          `failed to checkout and determine revision: unable to clone '${url}': repository not found`,
        );
      }
      publish(repository, `${ref?.branch ?? 'main'}@sha1:${git.revision()}`);
    },
  });
  git.onChange(() => gitRepositories.wake());

  runFluxController<Repository>(context, {
    kind: kinds.helmRepository,
    // An OCI repository is only data, and never gets a status.
    wants: repository => repository.spec.type !== 'oci',
    reconcile: async repository => {
      const { url } = repository.spec;
      if (url !== chartsUrl) {
        throw new NotReadyError(
          'Failed',
          `failed to fetch Helm repository index: failed to fetch ${url}/index.yaml : 404 Not Found`,
        );
      }
      publish(repository, `sha256:${sha256(url)}`);
    },
  });

  const helmCharts = runFluxController<HelmChart>(context, {
    kind: kinds.helmChart,
    reconcile: async helmChart => {
      const { chart: name, version = '*', sourceRef } = helmChart.spec;
      const { apiVersion, metadata } = helmChart;
      const source = await client.get<Repository>({
        ...sourceRef,
        apiVersion,
        namespace: metadata.namespace,
      });
      if (!source) {
        throw new NotReadyError(
          'SourceUnavailable',
          `failed to get source: ${sourceRef.kind} "${sourceRef.name}" not found`,
        );
      }
      if (source.spec.type !== 'oci' && !source.status?.artifact) {
        throw new NotReadyError(
          'NoSourceArtifact',
          `no artifact available for ${sourceRef.kind} source '${sourceRef.name}'`,
        );
      }
      const chart = findChart(name);
      if (
        !chart ||
        (/^\d+\.\d+\.\d+$/.test(version) && version !== chart.version)
      ) {
        throw new NotReadyError(
          'InvalidChartReference',
          `invalid chart reference: no '${name}' chart with version matching '${version}' found`,
        );
      }
      publish(
        helmChart,
        chart.version,
        'ChartPullSucceeded',
        `pulled '${name}' chart with version '${chart.version}'`,
      );
    },
  });
  for (const kind of [kinds.helmRepository, kinds.gitRepository]) {
    onNewArtifact(context, kind, source =>
      helmCharts.wake(
        chart => chart.spec.sourceRef.name === source.metadata.name,
      ),
    );
  }
}

function publish(
  source: WithStatus<Source>,
  revision: string,
  reason = 'Succeeded',
  message = `stored artifact for revision '${revision}'`,
): void {
  const { kind, metadata, status } = source;
  if (status.artifact?.revision !== revision) {
    const digest = sha256(revision);
    const path = `${kind.toLowerCase()}/${metadata.namespace}/${
      metadata.name
    }/${digest}.tar.gz`;
    const url = `http://source-controller.flux-system.svc.cluster.local./${path}`;
    status.artifact = {
      revision,
      digest: `sha256:${digest}`,
      path,
      url,
      lastUpdateTime: timestamp(),
    };
  }
  status.observedGeneration = metadata.generation;
  removeConditions(source, 'Reconciling');
  for (const type of ['Ready', 'ArtifactInStorage'])
    setCondition(source, type, 'True', reason, message);
}
