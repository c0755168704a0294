import { setTimeout as sleep } from 'node:timers/promises';
import {
  kindKey,
  type OtherCluster,
  type ReadNeed,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { messageOf } from '../connection/failures';
import type { FurtherCluster } from './FurtherCluster';
import { type ClusterReads, startReading, withBasics } from './startReading';

const patienceMs = 2000;
const rememberSilenceMs = 60_000;

/** An operation plans again before each write, and would otherwise wait for a dead cluster each time. */
const silentUntil = new WeakMap<ClusterConnection, number>();

function unread(needs: readonly ReadNeed[], reason: string): Snapshot {
  const kinds = new Map(
    withBasics(needs).flatMap(({ kind }) =>
      kind ? [[kindKey(kind), kind]] : [],
    ),
  );
  return {
    objects: [],
    coverage: [...kinds.values()].map(({ group, kind }) => ({
      group,
      kind,
      namespaces: [],
      reason,
    })),
    surveys: new Map(
      needs.flatMap(({ kind, namespace }) =>
        kind ? [] : [[namespace, [{ kind: 'its objects', reason }]]],
      ),
    ),
  };
}

/** What one decision reads of a further cluster. It is not contacted until a need names it, and never throws for it. */
export class FurtherReads {
  /** Set where the last read went on without the cluster's first answer. It resolves with that, or with its failure. */
  awaited?: Promise<void>;
  private contact?: Promise<void>;
  /** The way to read, or why there is none. */
  private outcome?: ClusterReads | string;

  constructor(
    private readonly cluster: FurtherCluster,
    private readonly signal: AbortSignal,
    private readonly customKinds?: readonly string[],
  ) {}

  async read(allNeeds: readonly ReadNeed[]): Promise<OtherCluster> {
    const { identity, whyNoActions } = this.cluster;
    const known = { identity, ...(whyNoActions && { whyNoActions }) };
    const needs = allNeeds.filter(({ cluster }) => cluster === identity.name);
    if (needs.length === 0) return { ...known, objects: [], coverage: [] };

    if (!this.outcome && !this.contact) await this.makeContact();
    const { outcome = `Cluster \`${identity.name}\` does not answer.` } = this;
    this.awaited = this.outcome ? undefined : this.contact;
    return {
      ...(typeof outcome === 'string'
        ? unread(needs, outcome)
        : await outcome(needs)),
      ...known,
    };
  }

  /** Waits only a moment for the answer. */
  private async makeContact(): Promise<void> {
    const { cluster, signal } = this;
    const noteFailure = (error: unknown) => {
      this.outcome = `Cluster \`${
        cluster.identity.name
      }\` could not be read. ${messageOf(error)}`;
    };
    const connection = await cluster.connect().catch(noteFailure);
    if (!connection) return;

    this.contact = startReading(connection, signal, this.customKinds).then(
      reads => {
        this.outcome = reads;
        silentUntil.delete(connection);
      },
      noteFailure,
    );
    if (Date.now() < (silentUntil.get(connection) ?? 0)) return;
    await Promise.race([
      this.contact,
      sleep(patienceMs, undefined, { signal }).catch(() => {}),
    ]);
    if (!this.outcome && !signal.aborted)
      silentUntil.set(connection, Date.now() + rememberSilenceMs);
  }
}
