import { SKIP_RECONCILE } from '../../cluster/kinds/argo/Application';
import { ClusterObject } from '../../model/ClusterObject';
import { Snapshot } from '../../model/Snapshot';
import { Confirmed } from '../draft/Confirmed';
import { annotationPath } from '../draft/jsonPatch';

function awake(object: ClusterObject): ClusterObject {
  const { [SKIP_RECONCILE]: _mark, ...annotations } = object.annotations;
  return {
    ...object,
    annotations,
    spec: { ...object.spec, suspend: undefined },
  };
}

/** The snapshot without the pauses of a trial that a step to come will lift. A new plan would take them for obstacles. */
export function asIfAwake(
  snapshot: Snapshot,
  { plan, pending }: Confirmed,
): Snapshot {
  const uids = new Set(
    plan.trial?.frozen
      .map(({ uid }) => uid)
      .filter(uid =>
        pending.some(
          step =>
            step.ref.uid === uid &&
            step.verb === 'patch' &&
            step.patch.some(
              ({ op, path }) =>
                op === 'remove' &&
                ['/spec/suspend', annotationPath(SKIP_RECONCILE)].includes(
                  path,
                ),
            ),
        ),
      ),
  );
  if (uids.size === 0) return snapshot;
  const wakeIn = <T extends Snapshot>(cluster: T): T => ({
    ...cluster,
    objects: cluster.objects.map(object =>
      uids.has(object.uid) ? awake(object) : object,
    ),
  });
  return { ...wakeIn(snapshot), others: snapshot.others?.map(wakeIn) };
}
