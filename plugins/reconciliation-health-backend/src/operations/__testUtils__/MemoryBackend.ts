import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import {
  ClusterClient,
  ClusterRequestError,
} from 'backstage-plugin-reconciliation-health-node';
import knex, { type Knex } from 'knex';
import { exampleKinds } from '../../__testUtils__/exampleKinds';
import {
  accessOf,
  answer,
  connectTo,
  failure,
} from '../../__testUtils__/memoryCluster/connectTo';
import type { MemoryCluster } from '../../__testUtils__/memoryCluster/MemoryCluster';
import {
  letPass,
  tick,
  useVirtualTime,
} from '../../__testUtils__/memoryCluster/virtualTime';
import { ActionAccess } from '../../access/ActionAccess';
import { ViewFilter } from '../../access/ViewFilter';
import { readSettings } from '../../config/readSettings';
import { LeaseStore } from '../../database/LeaseStore';
import { openDatabase } from '../../database/openDatabase';
import { OperationRunner } from '../executor/OperationRunner';
import { Admission } from '../planning/Admission';
import { Confirmer } from '../planning/Confirmer';
import { PlanChecks } from '../planning/PlanChecks';
import { HealthReader } from '../../health/HealthReader';
import { Planner } from '../planning/Planner';
import { Unregistrar } from '../planning/Unregistrar';
import { OperationDesk } from '../reading/OperationDesk';
import { OperationStore } from '../store/OperationStore';
import type { WriteState } from '../store/StoredOperation';
import { allows, rulesOf } from './grants';

const TABLES = [
  'plans',
  'operations',
  'operation_locks',
  'leases',
  'kept_secrets',
];
const LONGEST_RUN_MS = 3 * 86_400_000;
/** Shorter than Flux takes to install again: a claim that comes back while no backend runs gets an empty volume. */
const DOWNTIME_SECONDS = 3;

const caller = {
  credentials: mockCredentials.user('user:default/guest'),
  name: 'user:default/guest',
  ownershipRefs: ['user:default/guest', 'group:default/team-a'],
  isAdmin: false,
};

const entity = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: {
    name: 'shop',
    namespace: 'default',
    annotations: { 'backstage.io/kubernetes-id': 'shop' },
  },
  spec: { owner: 'team-a' },
};

const nothing = () => {};
const sharedServices = {
  auditor: { createEvent: async () => ({ success: nothing, fail: nothing }) },
  auth: mockServices.auth(),
  catalog: catalogServiceMock({ entities: [entity] }),
  changes: { publish: nothing },
  meters: { noteOperation: nothing },
  permissions: mockServices.permissions(),
};

function settingsFor(names: string[]) {
  const clusters = names.map(name => ({
    name,
    url: `https://${name}.invalid`,
    token: 'unused',
  }));
  return readSettings(
    new ConfigReader({
      reconciliationHealth: {
        kinds: exampleKinds(),
        actions: { encryptionKey: 'k'.repeat(32), clusters },
      },
    }),
  );
}
const usualSettings = settingsFor(['memory']);

/** A point in a run at which something can go wrong. `write` is the method and the path. */
export type Moment =
  | { at: 'saving' | 'saved' | 'waiting'; write?: undefined }
  | { at: 'sending' | 'sent'; write: string };

let db: Knex;
let current: MemoryBackend;
let saves = 0;

/** Gives the test file virtual time and one SQLite database, which each `MemoryBackend` takes over from the last. */
export function useMemoryBackend() {
  beforeAll(async () => {
    const client = knex({
      client: 'better-sqlite3',
      connection: { filename: ':memory:' },
      useNullAsDefault: true,
    });
    db = await openDatabase(mockServices.database({ knex: client }));
    const { fenced } = LeaseStore.prototype;
    jest
      .spyOn(LeaseStore.prototype, 'fenced')
      .mockImplementation(async function save(this: LeaseStore, ...args) {
        await current.onMoment({ at: 'saving' });
        const result = await fenced.apply(this, args);
        saves++;
        await current.onMoment({ at: 'saved' });
        return result;
      });
  });
  useVirtualTime();
  afterAll(() => db.destroy());
}

/** The real planner, stores and executor, acting on an in-memory cluster as a member of team-a. */
export class MemoryBackend {
  onMoment: (moment: Moment) => unknown = nothing;
  /** Writes that the cluster answers with 403. */
  readonly forbidden = new Set<string>();
  /** The next write times out, and reaches the cluster this much later. With `Infinity`, it never does. */
  nextWriteDelayMs?: number;
  /** Those that the cluster has accepted. */
  readonly writes: string[] = [];
  readonly errors: string[] = [];
  /** The chart's values that the credential has. Planning sets it to that one action's. */
  grants: string[] = [];
  /** The chart's values that are set besides the action's. */
  furtherGrants: string[] = [];
  /** `verb resource`, taken out of the grant. */
  revoked?: string;
  /** The one cluster in which `revoked` is, if not in all. */
  revokedIn?: MemoryCluster;
  /** Each `verb resource` that was asked for. */
  readonly asked = new Set<string>();
  private spokes: Record<string, MemoryCluster> = {};
  private settings = usualSettings;
  private replica: ReturnType<MemoryBackend['startReplica']>;

  private constructor(
    readonly cluster: MemoryCluster,
    private operationId = '',
  ) {
    this.replica = this.startReplica();
  }

  static async start(
    cluster: MemoryCluster,
    saved = {
      rows: [] as object[][],
      operationId: '',
      now: Date.now(),
      grants: [] as string[],
    },
  ) {
    jest.clearAllTimers();
    jest.clearAllMocks();
    jest.setSystemTime(saved.now);
    for (const table of [...TABLES].reverse()) await db(table).delete();
    for (const [index, rows] of saved.rows.entries())
      if (rows.length > 0) await db(TABLES[index]).insert(rows);
    current = new MemoryBackend(cluster, saved.operationId);
    current.grants = saved.grants;
    return current;
  }

  /** Gives a way to start again from the cluster, the rows and the time of this moment. */
  async freeze(): Promise<() => Promise<MemoryBackend>> {
    const cluster = this.cluster.copy();
    const saved = {
      rows: await Promise.all(TABLES.map(table => db(table))),
      operationId: this.operationId,
      now: Date.now(),
      grants: this.grants,
    };
    return () => MemoryBackend.start(cluster.copy(), saved);
  }

  /** `freeze` does not keep them. */
  addSpokes(spokes: Record<string, MemoryCluster>) {
    this.spokes = spokes;
    this.settings = settingsFor(['memory', ...Object.keys(spokes)]);
    this.replica = this.startReplica();
  }

  plan(action, target?, options?, cluster = 'memory') {
    this.grants = [`actor.actions.${action}`, ...this.furtherGrants];
    return this.replica.planner.create(caller, {
      action,
      cluster,
      entityRef: action.endsWith('-data')
        ? undefined
        : 'component:default/shop',
      target: target && {
        kind: target.kind,
        namespace: target.metadata.namespace,
        name: target.metadata.name,
      },
      options,
    });
  }

  async confirm({ id, confirmation, unknownEffects }) {
    const { operation } = await this.replica.confirmer.confirm(caller, {
      planId: id,
      confirmation,
      acknowledged: unknownEffects.map(({ name }) => name),
    });
    this.operationId = operation.heading.id;
  }

  operation(): Promise<Operation> {
    return this.replica.desk.read(caller, this.operationId);
  }

  async writeStateOf(step: number): Promise<WriteState> {
    const stored = await new OperationStore(db).find({ id: this.operationId });
    return stored!.progress.steps[step].write ?? 'unsent';
  }

  /** Gives whether the request was accepted. */
  async cancel(): Promise<boolean> {
    try {
      await this.replica.desk.cancel(caller, this.operationId);
    } catch (error) {
      if (error.name === 'ConflictError') return false;
      throw error;
    }
    this.replica.runner.wake();
    return true;
  }

  /** From now on the replica reaches neither the cluster nor, having lost its lease, the operation's row. */
  async crash() {
    this.replica.isDead = true;
    await db('leases').update({ holder: '', expires_at: 0 });
  }

  /** Runs the confirmed operation until it ends, on a new replica after a crash. `meanwhile` is what people do. */
  async run(
    meanwhile?: (operation: Operation, cluster: MemoryCluster) => unknown,
  ): Promise<Operation> {
    const startedAt = Date.now();
    let operation = await this.operation();
    this.replica.runner.wake();
    for (let seenSaves = saves; ; ) {
      await tick(this.cluster, startedAt);
      for (const spoke of Object.values(this.spokes)) spoke.settle();
      if (this.replica.isDead) {
        // Not awaited: it may be asleep, and time stands still here.
        this.replica.runner.stop();
        letPass(this.cluster, DOWNTIME_SECONDS);
        this.replica = this.startReplica();
        this.replica.runner.wake();
      }
      if (seenSaves !== saves) {
        seenSaves = saves;
        operation = await this.operation();
      }
      if (
        operation.state !== 'running' ||
        Date.now() - startedAt > LONGEST_RUN_MS
      ) {
        await this.replica.runner.stop();
        this.replica = this.startReplica();
        return operation;
      }
      await this.onMoment({ at: 'waiting' });
      await meanwhile?.(operation, this.cluster);
    }
  }

  private rulesIn(cluster: MemoryCluster) {
    const isRevoked = (this.revokedIn ?? cluster) === cluster;
    return rulesOf(this.grants, isRevoked ? this.revoked : undefined);
  }

  private authorize(cluster: MemoryCluster, request) {
    const access = accessOf(request);
    if (!access) return undefined;
    const name = `${access.verb} ${access.resource}`;
    this.asked.add(name);
    if (allows(this.rulesIn(cluster), access)) return undefined;
    // A plan tries every kind in a namespace, and says itself whether it can do without one.
    if (!request.path.includes('?limit='))
      this.errors.push(`its grant lacks ${name}`);
    return failure(403, 'forbidden');
  }

  private connect(cluster: MemoryCluster, isDead: () => boolean) {
    const server = connectTo(cluster);
    const assertAlive = () => {
      if (isDead()) throw new ClusterRequestError('The process has ended.');
    };
    const request = async asked => {
      assertAlive();
      if (asked.path.endsWith('/selfsubjectrulesreviews'))
        return answer(201, {
          status: { resourceRules: this.rulesIn(cluster) },
        });
      const refusal = this.authorize(cluster, asked);
      if (refusal) return refusal;
      if ((asked.method ?? 'GET') === 'GET') return server.request(asked);
      const write = `${asked.method} ${asked.path}`;
      await this.onMoment({ at: 'sending', write });
      assertAlive();
      // As with RBAC, a dry run is refused with the write that it stands for.
      if (this.forbidden.has(write.split('?')[0]))
        return failure(403, 'forbidden');
      const delay = this.nextWriteDelayMs;
      if (delay !== undefined) {
        this.nextWriteDelayMs = undefined;
        if (delay < Infinity) setTimeout(() => server.request(asked), delay);
        throw new ClusterRequestError('The server did not answer in time.');
      }
      const response = await server.request(asked);
      if (response.status < 300) this.writes.push(write);
      await this.onMoment({ at: 'sent', write });
      assertAlive();
      return response;
    };
    return { request, close: nothing };
  }

  private startReplica() {
    const life = { isDead: false };
    const opened = new Map(
      Object.entries({ memory: this.cluster, ...this.spokes }).map(
        ([name, cluster]) => {
          const connection = this.connect(cluster, () => life.isDead);
          return [name, { connection, client: new ClusterClient(connection) }];
        },
      ),
    );
    const services: any = {
      ...sharedServices,
      db,
      settings: this.settings,
      actionClusters: {
        get: async name => opened.get(name),
        close: async () => {},
      },
      readOnlyClusters: { close: async () => {} },
      logger: {
        debug: nothing,
        info: nothing,
        warn: nothing,
        error: message => life.isDead || this.errors.push(message),
      },
    };
    services.planChecks = new PlanChecks();
    services.filter = new ViewFilter(services);
    services.health = new HealthReader({ ...services, onNewEntity: nothing });
    services.access = new ActionAccess(services);
    services.unregistrar = new Unregistrar(services);
    services.admission = new Admission(services);
    services.planner = new Planner(services);
    return Object.assign(life, {
      planner: services.planner as Planner,
      confirmer: new Confirmer(services),
      desk: new OperationDesk(services),
      runner: new OperationRunner(services),
    });
  }
}
