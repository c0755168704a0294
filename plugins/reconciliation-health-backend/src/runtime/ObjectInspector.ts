import { NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import type {
  ContainerLog,
  ObjectEvents,
  PodLogs,
} from 'backstage-plugin-reconciliation-health-common';
import {
  ClusterRequestError,
  readRedactedTail,
} from 'backstage-plugin-reconciliation-health-node';
import pLimit from 'p-limit';
import {
  type ClusterObject,
  eventsAmong,
  type GroupKind,
  podLogsOf,
  type Ref,
} from 'reconciliation-health-engine';
import { ReadOnlyClusters } from '../clusters/ReadOnlyClusters';
import { describeError } from '../util/describeError';

const LIMITS = { tailLines: 200, limitBytes: 32 * 1024, timeoutMs: 10_000 };
const MAX_RUNS = 20;
const MAX_EVENTS = 50;
const MAX_PARALLEL_READS = 8;

function whyUnread(error: unknown, cluster: string, right: string): string {
  return error instanceof ClusterRequestError && error.status === 403
    ? `The account that scans cluster \`${cluster}\` may not read that. An administrator can grant it ${right}.`
    : describeError(error);
}

/** Reads what a user asks to see of one object, with the credential that scans. */
export class ObjectInspector {
  private readonly inTurn = pLimit(MAX_PARALLEL_READS);

  constructor(private readonly clusters: ReadOnlyClusters) {}

  async logs(cluster: string, ref: Ref): Promise<PodLogs> {
    const [pod] = await this.list(cluster, ref, `metadata.name=${ref.name}`);
    // Consent was given for this very pod, and a name can pass to someone else's.
    if (!pod || pod.uid !== ref.uid)
      throw new NotFoundError(
        `Pod \`${ref.name}\` has gone, and its logs with it.`,
      );
    const runs = podLogsOf(pod);
    const { connection } = await this.clusters.get(cluster);
    const items = await Promise.all(
      runs
        .slice(0, MAX_RUNS)
        .map(async ({ hasLog, ...run }): Promise<ContainerLog> => {
          if (!hasLog) return run;
          try {
            return {
              ...run,
              ...(await this.inTurn(() =>
                readRedactedTail(connection, { pod, ...run, ...LIMITS }),
              )),
            };
          } catch (error) {
            return {
              ...run,
              error: whyUnread(
                error,
                cluster,
                "`get` on `pods/log`, with the Helm chart's value `reader.logs`",
              ),
            };
          }
        }),
    );
    return { items, omitted: runs.length - items.length };
  }

  async events(
    cluster: string,
    { namespace = 'default', uid }: Ref,
  ): Promise<ObjectEvents> {
    const events = eventsAmong(
      await this.list(
        cluster,
        { group: '', kind: 'Event', namespace },
        `involvedObject.uid=${uid}`,
      ),
    );
    return {
      items: events.slice(0, MAX_EVENTS),
      omitted: Math.max(events.length - MAX_EVENTS, 0),
    };
  }

  private async list(
    cluster: string,
    kind: GroupKind & { namespace?: string },
    fieldSelector: string,
  ): Promise<ClusterObject[]> {
    try {
      const { client } = await this.clusters.get(cluster);
      return await this.inTurn(() => client.listSlim(kind, { fieldSelector }));
    } catch (error) {
      const why = whyUnread(
        error,
        cluster,
        `\`list\` on \`${kind.kind.toLowerCase()}s\``,
      );
      throw new ServiceUnavailableError(
        `Cluster \`${cluster}\` could not be read. ${why}`,
      );
    }
  }
}
