import type { MemoryCluster } from '../../__testUtils__/memoryCluster/MemoryCluster';
import {
  isTerminating,
  keyOf,
} from '../../__testUtils__/memoryCluster/objects';

/** What an operation need not take back: retention and its marks, opt-outs, and requests that a controller has acted on. */
const MAY_STAY = [
  /^spec\.(?:persistentVolumeReclaimPolicy="Retain"|retain=true|deleting=true)$/,
  /^annotations\.reconciliation-health\/(?:retained-|reserved-for)/,
  /^annotations\.(?:argocd\.argoproj\.io\/sync-options="Delete=false"|kustomize\.toolkit\.fluxcd\.io\/prune="disabled")$/,
  /^annotations\.reconcile\.fluxcd\.io\//,
];
/** `stateOfData` judges these. */
const BINDING = /^spec\.(?:claimRef|reservedFor|boxUid)/;

function fieldsOf(value, path: string): string[] {
  return value && typeof value === 'object' && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([key, inner]) =>
        fieldsOf(inner, `${path}.${key}`),
      )
    : [`${path}=${JSON.stringify(value)}`];
}

function changesBetween(before, after): string[] {
  const [old, now] = [before, after].map(({ spec, metadata }) =>
    Object.entries({
      spec,
      annotations: metadata.annotations,
      labels: metadata.labels,
    })
      .filter(([, part]) => Object.keys(part ?? {}).length > 0)
      .flatMap(([name, part]) => fieldsOf(part, name))
      .filter(field => !BINDING.test(field)),
  );
  const pathOf = (field: string) => field.split('=')[0];
  return [
    ...now.filter(
      field =>
        !old.includes(field) && !MAY_STAY.some(allowed => allowed.test(field)),
    ),
    ...old
      .filter(field => !now.map(pathOf).includes(pathOf(field)))
      .map(field => `no ${pathOf(field)}`),
  ];
}

export const dataIn = (cluster: MemoryCluster) => [
  ...cluster.list('PersistentVolume'),
  ...cluster.list('DataStore'),
];

export function stateOfData(cluster: MemoryCluster, data): string {
  const live = cluster.find(data);
  if (!live || cluster.destroyed.includes(keyOf(data))) return 'destroyed';
  if (live.status.phase === 'Bound') return 'bound';
  const { claimRef, reservedFor } = live.spec;
  const holder = claimRef?.uid ? undefined : claimRef ?? reservedFor;
  if (!holder) return 'released';
  // A claim of that name which has another volume will never take this one.
  return claimRef && cluster.get(keyOf(claimRef)) ? 'passed over' : 'reserved';
}

function statesAllowedFor(
  before: MemoryCluster,
  after: MemoryCluster,
  data,
): string[] {
  const home = after.get(
    `Namespace/${data.spec.claimRef?.namespace ?? 'shop'}`,
  );
  if (!home || isTerminating(home) || stateOfData(before, data) === 'released')
    return ['released'];
  return ['bound', 'reserved'];
}

/** What a run that did not succeed has left that someone must see to, by object. It goes by the cluster alone. */
export function leftBehind(
  before: MemoryCluster,
  after: MemoryCluster,
  {
    recreates = [],
    changes: intended,
  }: { recreates?: string[]; changes?: RegExp } = {},
): { key: string; what: string }[] {
  const left: { key: string; what: string }[] = [];
  for (const object of before.list()) {
    const live = after.find(object);
    // Helm relabels its own records.
    if (!live || isTerminating(live) || live.kind === 'Secret') continue;
    const changes = changesBetween(object, live).filter(
      change => !intended?.test(change),
    );
    if (changes.length > 0)
      left.push({ key: keyOf(live), what: `still has ${changes.join(', ')}` });
  }
  for (const data of dataIn(before)) {
    const state = stateOfData(after, data);
    if (!statesAllowedFor(before, after, data).includes(state))
      left.push({ key: keyOf(data), what: `is ${state}` });
  }
  for (const key of recreates)
    if (!after.get(key) || isTerminating(after.get(key)))
      left.push({ key, what: 'was not created again' });
  for (const job of after.list('Job')) {
    const old = before.get(keyOf(job));
    if (!old) left.push({ key: keyOf(job), what: 'was not removed' });
    else if (
      old.spec.ttlSecondsAfterFinished !== job.spec.ttlSecondsAfterFinished
    )
      left.push({ key: keyOf(job), what: 'has lost its TTL' });
  }
  return left;
}
