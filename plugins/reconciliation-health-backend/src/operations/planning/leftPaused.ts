import { takesWholeEntity } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import {
  declareSteps,
  type PlanRequest,
  type PlanTarget,
  type Ref,
} from 'reconciliation-health-engine';
import { OperationStore } from '../store/OperationStore';

/** As far back as an entity's operations are searched. */
const MAX_OPERATIONS = 200;

/** What the entity's last operation to pause an object has changed on it, unless that was put back or resumed since. */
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
      return undefined;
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
    if (pauses.length > 0)
      return {
        uid: pauses[0].ref.uid,
        fields: pauses.flatMap(({ overwritten }) =>
          overwritten.map(({ path, original }) => ({ path, original })),
        ),
      };
  }
  return undefined;
}
