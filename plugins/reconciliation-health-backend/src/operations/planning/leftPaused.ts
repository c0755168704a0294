import { takesWholeEntity } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import {
  declareSteps,
  type PlanRequest,
  type PlanTarget,
  type Ref,
} from 'reconciliation-health-engine';
import { OperationStore } from '../store/OperationStore';
import type { Overwritten } from '../store/StoredOperation';

/** As far back as an entity's operations are searched. */
const MAX_OPERATIONS = 200;

/** What the entity's operations have changed on an object to pause it, unless that was put back or resumed since. */
export async function leftPaused(
  db: Knex,
  entityRef: string,
  target: PlanTarget & { cluster: string },
): Promise<PlanRequest['leftPaused']> {
  const store = new OperationStore(db);
  const isTarget = ({ kind, namespace, name, cluster }: Ref, home: string) =>
    kind.toLowerCase() === target.kind.toLowerCase() &&
    namespace === target.namespace &&
    name === target.name &&
    (cluster ?? home) === target.cluster;

  let uid: string | undefined;
  const fields = new Map<string, Overwritten>();
  for (const { heading, conclusion } of await store.listOf(entityRef, {
    limit: MAX_OPERATIONS,
  })) {
    const hasSucceeded = conclusion?.state === 'succeeded';
    if (
      hasSucceeded &&
      heading.action === 'resume' &&
      heading.target &&
      isTarget(heading.target, heading.cluster)
    )
      break;
    if (!conclusion || !takesWholeEntity(heading.action)) continue;
    const operation = await store.find({ id: heading.id });
    const pauses = (
      operation ? declareSteps(operation.mandate.plan) : []
    ).flatMap(({ purpose, ref }, index) => {
      const {
        write,
        restored,
        overwritten = [],
      } = operation?.progress.steps[index] ?? {};
      const stands =
        purpose === 'pause' &&
        write === 'applied' &&
        (restored?.state ?? 'failed') === 'failed';
      return stands && isTarget(ref, heading.cluster)
        ? [{ ref, overwritten }]
        : [];
    });
    for (const { ref, overwritten } of pauses) {
      uid ??= ref.uid;
      // Newest first: the last value that was written, and the first that was overwritten.
      for (const field of ref.uid === uid ? overwritten : [])
        fields.set(field.path, {
          ...(fields.get(field.path) ?? field),
          original: field.original,
        });
    }
  }
  return uid ? { uid, fields: [...fields.values()] } : undefined;
}
