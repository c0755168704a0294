import {
  deployment,
  kinds,
  missingImageMarker,
  podScript,
  waitFor,
} from 'reconciliation-health-lab';
import { PATIENCE_MS } from './ActingLab';

export const BAD_IMAGE = `registry.example.com/${missingImageMarker}:2`;

export const webIn = (namespace, kind = kinds.deployment) => ({
  ...kind,
  namespace,
  name: 'web',
});

export const statefulSetKind = { apiVersion: 'apps/v1', kind: 'StatefulSet' };
export const daemonSetKind = { apiVersion: 'apps/v1', kind: 'DaemonSet' };

/** The workload `web`, at one version of its image. */
export function web(
  namespace,
  version,
  {
    kind = kinds.deployment,
    script = undefined,
    container = {},
    pod = {},
    ...spec
  } = {},
) {
  const image =
    version === BAD_IMAGE ? version : `registry.example.com/web:${version}`;
  const made = deployment(namespace, 'web', {
    annotations: script && podScript(script),
    container: { image, ...container },
    pod,
  });
  const replicas = kind === daemonSetKind ? undefined : 1;
  return { ...made, ...kind, spec: { ...made.spec, replicas, ...spec } };
}

export async function podsIn(lab, namespace) {
  return (await lab.list({ ...kinds.pod, namespace })).filter(
    ({ metadata }) => !metadata.deletionTimestamp,
  );
}

export const isReady = pod =>
  pod.status.conditions?.some(
    ({ type, status }) => type === 'Ready' && status === 'True',
  );

/** Until exactly these images run, one for each pod, and all but the bad one are ready. */
export function untilRunning(lab, namespace, ...versions) {
  return waitFor(
    `${namespace} to run ${versions}`,
    async () => {
      const pods = await podsIn(lab, namespace);
      const running = pods.flatMap(pod => {
        const [{ image }] = pod.spec.containers;
        if (image === BAD_IMAGE) return [image];
        return isReady(pod) ? [image.split(':')[1]] : ['unready'];
      });
      if (`${running.sort()}` !== `${versions.map(String).sort()}`)
        throw new Error(`It runs ${running}`);
      return pods;
    },
    PATIENCE_MS,
  );
}

export async function imageOf(lab, ref) {
  return (await lab.get(ref)).spec.template.spec.containers[0].image;
}
