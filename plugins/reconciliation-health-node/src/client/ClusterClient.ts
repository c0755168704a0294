import pLimit from 'p-limit';
import {
  type ClusterObject,
  formatRef,
  type GroupKind,
  groupOf,
  isKnownKind,
  type PatchOperation,
  type Ref,
  slimObject,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { statusOf } from '../connection/failures';
import { pathSegment } from '../connection/pathSegment';
import { requestJson } from '../connection/requestJson';
import { readRedactedTail } from '../logs/readRedactedTail';
import { maxParallelLists } from '../read/listCollection';
import { basePath, ObjectRequests } from './ObjectRequests';
import { PreconditionFailed } from './PreconditionFailed';
import { preparePatch } from './preparePatch';
import type { RawObject } from './RawObject';

const maxPatchAttempts = 5;

/**
 * Reads and writes single objects. Every write can be repeated, and none can reach a replacement of its object.
 * A request that fails throws a `ClusterRequestError`.
 * @public
 */
export class ClusterClient {
  private readonly requests: ObjectRequests;

  constructor(private readonly connection: ClusterConnection) {
    this.requests = new ObjectRequests(connection);
  }

  /** By name, whatever its UID. Gives nothing only where the object, or its kind, is known not to exist. */
  async get(ref: Ref): Promise<RawObject | undefined> {
    const raw = await this.requests.send<RawObject | null>(ref).catch(error => {
      // `get` on every kind would reach `pods/exec` and `nodes/proxy`, so a credential may have only `list` on those.
      if (statusOf(error) !== 403 || isKnownKind(ref)) throw error;
      return this.listByName(ref);
    });
    if (raw === undefined || raw?.metadata?.name === ref.name)
      return raw ?? undefined;
    throw new ClusterRequestError(`The answer is not ${formatRef(ref)}.`);
  }

  private async listByName(ref: Ref): Promise<RawObject | undefined> {
    const name = ref.name.replace(/[\\,=]/g, '\\$&');
    const found = await this.requests.list(ref, {
      fieldSelector: `metadata.name=${name}`,
    });
    return found.find(({ metadata }) => metadata.name === ref.name);
  }

  /** Those that exist under these names. Throws if any read fails. */
  async getSlim(refs: readonly Ref[]): Promise<ClusterObject[]> {
    const inTurn = pLimit(maxParallelLists);
    try {
      const found = await Promise.all(
        refs.map(ref => inTurn(() => this.get(ref))),
      );
      return found.flatMap(raw => slimObject(raw) ?? []);
    } finally {
      inTurn.clearQueue();
    }
  }

  /** A few objects of a namespace, in one request. */
  async listSlim(
    where: GroupKind & { namespace?: string },
    selectors: { labelSelector: string } | { fieldSelector: string },
  ): Promise<ClusterObject[]> {
    return (await this.requests.list(where, selectors)).flatMap(
      raw => slimObject(raw) ?? [],
    );
  }

  /** Throws `PreconditionFailed` if the object is gone or replaced, or if a `test` fails. */
  async patch(
    ref: Ref,
    operations: readonly PatchOperation[],
  ): Promise<'patched' | 'already'> {
    for (let attempt = 1; ; attempt++) {
      const live = await this.get(ref);
      if (!live) throw new PreconditionFailed(ref, 'gone');
      const body = preparePatch(ref, live, operations);
      if (!body) return 'already';
      try {
        const headers = { 'Content-Type': 'application/json-patch+json' };
        const answer = await this.requests.send(ref, {
          method: 'PATCH',
          headers,
          body,
        });
        if (!answer) throw new PreconditionFailed(ref, 'gone');
        return 'patched';
      } catch (error) {
        // The server does not say which test failed, so the next read finds out.
        const mayHaveRaced = [409, 422].includes(statusOf(error) ?? 0);
        if (!mayHaveRaced || attempt === maxPatchAttempts) throw error;
      }
    }
  }

  /** `deleted` means accepted: finalizers may still hold the object. Throws `PreconditionFailed` for another UID or version. */
  async delete(
    ref: Ref,
    options: {
      propagation: 'Foreground' | 'Background';
      resourceVersion?: string;
    },
  ): Promise<'deleted' | 'gone'> {
    const { uid } = ref;
    const { propagation, resourceVersion } = options;
    if (!uid)
      throw new ClusterRequestError(
        `${formatRef(ref)} cannot be deleted without its UID.`,
      );
    try {
      const answer = await this.requests.send(ref, {
        method: 'DELETE',
        body: {
          apiVersion: 'v1',
          kind: 'DeleteOptions',
          propagationPolicy: propagation,
          preconditions: { uid, resourceVersion },
        },
      });
      return answer === undefined ? 'gone' : 'deleted';
    } catch (error) {
      if (statusOf(error) !== 409) throw error;
      const live = (await this.get(ref))?.metadata;
      if (!live) return 'gone';
      if (live.uid !== uid) throw new PreconditionFailed(ref, 'replaced');
      if (live.deletionTimestamp) return 'deleted';
      if (!resourceVersion || live.resourceVersion === resourceVersion)
        throw error;
      throw new PreconditionFailed(ref, 'changed', '/metadata/resourceVersion');
    }
  }

  /** Deletes a pod only if its disruption budget allows that. A refusal has the status 429. Throws `PreconditionFailed` for another UID. */
  async evict(pod: Ref): Promise<'deleted' | 'gone'> {
    const { uid, name, namespace } = pod;
    if (!uid)
      throw new ClusterRequestError(
        `${formatRef(pod)} cannot be evicted without its UID.`,
      );
    try {
      await requestJson(this.connection, {
        method: 'POST',
        path: `/api/v1/namespaces/${pathSegment(
          namespace,
          'namespace',
        )}/pods/${pathSegment(name, 'name')}/eviction`,
        body: {
          apiVersion: 'policy/v1',
          kind: 'Eviction',
          metadata: { name, namespace },
          deleteOptions: { preconditions: { uid } },
        },
      });
      return 'deleted';
    } catch (error) {
      if (![404, 409].includes(statusOf(error) ?? 0)) throw error;
      const live = (await this.get(pod))?.metadata;
      if (!live) return 'gone';
      throw live.uid === uid ? error : new PreconditionFailed(pod, 'replaced');
    }
  }

  async create(
    raw: RawObject,
    options: { dryRun?: boolean } = {},
  ): Promise<'created' | 'exists'> {
    const { apiVersion, kind, metadata } = raw;
    const served = await this.requests.locate({
      group: groupOf(apiVersion),
      kind,
      versions: apiVersion.split('/').slice(-1),
    });
    if (!served)
      throw new ClusterRequestError(
        `The cluster does not serve ${kind} in ${apiVersion}.`,
      );
    const query = options.dryRun ? '?dryRun=All' : '';
    try {
      await requestJson(this.connection, {
        method: 'POST',
        path: basePath(served, metadata.namespace) + query,
        body: raw,
      });
      return 'created';
    } catch (error) {
      // A quota that is being updated also answers 409, about itself.
      const isTaken =
        error instanceof ClusterRequestError &&
        error.status === 409 &&
        error.objectName === metadata.name;
      if (isTaken) return 'exists';
      throw error;
    }
  }

  /** The last whole lines that fit the limits, redacted. By default 100 lines and 16 KiB. */
  async logTail(
    pod: Ref,
    container: string,
    limits: {
      tailLines?: number;
      limitBytes?: number;
      timeoutMs?: number;
    } = {},
  ): Promise<string> {
    const {
      tailLines = 100,
      limitBytes = 2 ** 14,
      timeoutMs = 10_000,
    } = limits;
    return (
      await readRedactedTail(this.connection, {
        pod,
        container,
        tailLines,
        timeoutMs,
        limitBytes,
      })
    ).tail;
  }
}
