import { parseEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import {
  clustersOf,
  isOpen,
  type EntityClusterHealth,
  type EntityFinding,
  type Operation,
} from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';
import { listDecommissions } from '../operations/listDecommissions';
import { failureIn, readOperations } from '../operations/readOperations';
import { describeFinding } from '../text/describeFinding';
import { describeMove } from './describeMove';
import { withoutLinks } from '../text/withoutLinks';
import { type Goal, judgeGoal, type GoalStatus } from './judgeGoal';
import { ReplicaMoves } from './ReplicaMoves';
import { StableWindow } from './StableWindow';

export interface Wait {
  entityRef: string;
  cluster?: string;
  goal: Goal;
  stableMs: number;
  /** In milliseconds since the epoch. */
  deadline: number;
  /** These have to succeed first. */
  operationIds: string[];
}

/** Throws at a terminal failure or at the deadline, after logging the findings. */
export async function waitForGoal(session: Session, wait: Wait): Promise<void> {
  const replicas = new ReplicaMoves();
  const window = new StableWindow();
  const decommissions = await decommissionsOf(session, wait);
  const ids = new Set([
    ...wait.operationIds,
    ...decommissions.filter(one => one.state === 'running').map(one => one.id),
  ]);
  let before: EntityClusterHealth[] | undefined;

  for (;;) {
    session.assertNotCancelled();
    const operations = await readOperations(session, [...ids]);
    const { autoscalers, isPending, ...reading } = await readEntity(
      session,
      wait,
    );
    const { clusters, findings } = reading;
    const moves = replicas.newIn(autoscalers);
    for (const move of moves) session.logger.info(describeMove(move));

    const unfinished = judgeOperations(operations);
    if (unfinished || !before) before = clusters;
    const decommissioned = [...decommissions, ...operations]
      .filter(one => one.action === 'decommission' && one.state === 'succeeded')
      .flatMap(clustersOf);
    const status: GoalStatus =
      unfinished ??
      (isPending || !isNewer(clusters, before)
        ? { state: 'waiting', reason: 'Waiting for a new reading.' }
        : judgeGoal(wait.goal, { ...reading, decommissioned }));

    const times = clusters.map(({ observedAt }) =>
      Date.parse(observedAt ?? ''),
    );
    const heldMs = window.observe(status, times, moves);
    session.report('verdict', status.reason);
    if (heldMs !== undefined && heldMs >= wait.stableMs) return;
    if (status.state === 'failed' || Date.now() >= wait.deadline)
      throw failure(session, wait, { status, heldMs, findings });
    await session.pause();
  }
}

async function readEntity(session: Session, wait: Wait) {
  const entity = parseEntityRef(wait.entityRef);
  const { selection, clusters, elsewhere, findings } = await session.call(
    (client, options) => client.getEntityHealth(entity, options),
  );
  if (selection.state === 'invalid') throw new InputError(selection.message);
  if (selection.state === 'no-annotation') {
    throw new InputError(
      `${wait.entityRef} has no annotation that selects Kubernetes objects.`,
    );
  }
  const isPending = selection.state === 'pending';
  const chosen = clusters.filter(({ name }) => isChosen(wait, name));
  if (wait.cluster && chosen.length === 0 && !isPending) {
    throw new InputError(
      `${wait.entityRef} is not looked for in a cluster named ${wait.cluster}.`,
    );
  }
  const { items } = await session.call((client, options) =>
    client.getEntityAutoscalers(entity, options),
  );
  return {
    isPending,
    whyNoCluster: selection.whyNoCluster,
    clusters: chosen,
    elsewhere: elsewhere?.filter(({ cluster }) => isChosen(wait, cluster)),
    findings: findings.filter(({ cluster }) => isChosen(wait, cluster)),
    autoscalers: items.filter(({ cluster }) => isChosen(wait, cluster)),
  };
}

function isChosen({ cluster }: Wait, name: string): boolean {
  return !cluster || cluster === name;
}

async function decommissionsOf(session: Session, wait: Wait) {
  if (wait.goal !== 'deleted') return [];
  const all = await listDecommissions(session, parseEntityRef(wait.entityRef));
  return all.filter(({ cluster }) => isChosen(wait, cluster));
}

function judgeOperations(operations: Operation[]): GoalStatus | undefined {
  const reason = failureIn(operations);
  if (reason) return { state: 'failed', reason };
  const running = operations.find(isOpen);
  return (
    running && {
      state: 'waiting',
      reason: `The ${running.action} in cluster ${running.cluster} ${
        running.state === 'running' ? 'is still running' : 'awaits approval'
      }.`,
    }
  );
}

/** A reading from before the wait says nothing of what the steps before it have changed. A stale one is judged as such. */
function isNewer(
  clusters: EntityClusterHealth[],
  before: EntityClusterHealth[],
): boolean {
  return clusters.every(
    ({ name, observedAt, stale }) =>
      stale || observedAt !== before.find(one => one.name === name)?.observedAt,
  );
}

function failure(
  session: Session,
  { entityRef, goal, stableMs }: Wait,
  last: { status: GoalStatus; heldMs?: number; findings: EntityFinding[] },
): Error {
  const { status, heldMs, findings } = last;
  for (const finding of findings)
    session.logger.warn(describeFinding(finding, finding.cluster));
  const reason = withoutLinks(status.reason);
  if (status.state === 'failed')
    return new Error(`${entityRef} will not become ${goal}. ${reason}`);
  const seconds = (ms: number) => Math.floor(ms / 1000);
  return new Error(
    `Timed out waiting for ${entityRef} to be ${goal}. ${
      heldMs === undefined
        ? reason
        : `It was stable for ${seconds(heldMs)} of ${seconds(
            stableMs,
          )} seconds.`
    }`,
  );
}
