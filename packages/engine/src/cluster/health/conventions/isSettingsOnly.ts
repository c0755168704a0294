import { kindKey } from '../../../model/Ref';
import { oncePer } from '../../../model/util/oncePer';
import type { CustomObject } from '../../fields/CustomObject';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import type { RuleContext } from '../../graph/RuleContext';
import { CustomResourceDefinition } from '../../kinds/core/CustomResourceDefinition';

/** Read by another program, which writes nothing back unless it is told to. */
const WELL_KNOWN = new RegExp(
  `^(?:${[
    'monitoring\\.coreos\\.com/(?:ServiceMonitor|PodMonitor|Probe|PrometheusRule|ScrapeConfig|AlertmanagerConfig)',
    '(?:networking|security|telemetry)\\.istio\\.io/\\w+',
    'traefik\\.(?:io|containo\\.us)/\\w+',
    'gateway\\.networking\\.k8s\\.io/ReferenceGrant',
    'snapshot\\.storage\\.k8s\\.io/VolumeSnapshotClass',
    'cilium\\.io/Cilium(?:Clusterwide)?NetworkPolicy',
    'notification\\.toolkit\\.fluxcd\\.io/(?:Alert|Provider)',
    'secrets-store\\.csi\\.x-k8s\\.io/SecretProviderClass',
    'cloud\\.google\\.com/BackendConfig',
  ].join('|')})$`,
);

const kindsWithoutStatus = oncePer(
  (graph: ClusterGraph) =>
    new Set(
      graph
        .list(CustomResourceDefinition)
        .filter(
          ({ spec: { versions } }) =>
            versions?.length &&
            versions.every(({ subresources }) => !subresources?.status),
        )
        .map(({ spec }) => `${spec.group}/${spec.names?.kind}`),
    ),
);

/** Whether an object has no status, and is of a kind that is not meant to get one. */
export function isSettingsOnly(
  object: CustomObject,
  { graph }: RuleContext,
): boolean {
  const { conditions = [], partConditions, fields = {} } = object.status;
  if (conditions.length > 0 || partConditions || Object.keys(fields).length > 0)
    return false;
  const key = kindKey(object);
  return WELL_KNOWN.test(key) || kindsWithoutStatus(graph).has(key);
}
