import { timestamp } from '../../util/timestamp';
import type { Requeue } from '../runtime/runController';
import { autoSync } from './autoSync';
import { compare, toResourceStatus } from './compare';
import { argoAnnotation, argoNamespace, resourceKey } from './conventions';
import { healthOf, worstHealth } from './healthOf';
import { type DeleteHookType, deleteHookFinalizers, isHookOf } from './hooks';
import type { Repository } from './Repository';
import { setCondition } from './setCondition';
import type { ApplicationDraft, Health, Member, Pass } from './types';

/** Compares Git with the cluster, writes the result into the draft, and says when to look again. */
export async function refresh(
  pass: Pass,
  repository: Repository,
): Promise<Requeue[]> {
  const { app, settings } = pass;
  const { metadata, spec, status } = app;
  const untilDue = () =>
    settings.refreshMs > 0
      ? Date.parse(status.reconciledAt ?? '') + settings.refreshMs - Date.now()
      : Infinity;
  const isDue = !status.reconciledAt || untilDue() <= 0;
  const asked =
    argoAnnotation(app, 'refresh') ?? (isDue ? 'normal' : undefined);
  delete metadata.annotations?.['argocd.argoproj.io/refresh'];

  const { revision, objects, error } = repository.render(app, {
    refresh: asked,
  });
  const members = await compare(pass, objects ?? []);
  // A pass that only a member's change has started leaves the time alone.
  if (asked || revision !== status.sync?.revision)
    status.reconciledAt = timestamp();
  setCondition(
    app,
    'ComparisonError',
    error && `Failed to load target state: ${error}`,
  );
  const isSynced = members.every(one => one.isSynced || one.isBystander);
  const syncStatus = isSynced ? 'Synced' : 'OutOfSync';
  status.sync = {
    status: error ? 'Unknown' : syncStatus,
    revision,
    comparedTo: { source: spec.source, destination: spec.destination },
  };
  status.resources = members
    .map(member => ({
      ...toResourceStatus(app, member),
      ...(error && { status: 'Unknown' as const }),
    }))
    .sort((a, b) => resourceKey(a).localeCompare(resourceKey(b)));
  setHealth(app, healthOfAll(members));
  status.controllerNamespace = argoNamespace;

  if (!metadata.deletionTimestamp) {
    for (const type of ['PreDelete', 'PostDelete'] as const)
      holdForHooks(app, type, !!objects?.some(one => isHookOf(one, type)));
  }
  return [untilDue(), autoSync(pass, members)];
}

export function setHealth({ status }: ApplicationDraft, health: string): void {
  if (status.health?.status !== health)
    status.health = { status: health, lastTransitionTime: timestamp() };
}

/** A missing member counts only when all are missing. */
function healthOfAll(members: Member[]): Health {
  const counted = members.filter(({ isBystander }) => !isBystander);
  const present = counted.filter(({ live }) => live);
  return counted.length > 0 && present.length === 0
    ? 'Missing'
    : worstHealth(present.map(({ live }) => healthOf(live)));
}

function holdForHooks(
  { metadata }: ApplicationDraft,
  type: DeleteHookType,
  hasHooks: boolean,
): void {
  const finalizer = deleteHookFinalizers[type];
  const pair = [finalizer, `${finalizer}/cleanup`];
  const { finalizers = [] } = metadata;
  metadata.finalizers = hasHooks
    ? [...new Set([...finalizers, ...pair])]
    : finalizers.filter(name => !pair.includes(name));
}
