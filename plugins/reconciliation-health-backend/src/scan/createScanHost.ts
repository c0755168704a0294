import { LoggerService } from '@backstage/backend-plugin-api';
import {
  ModuleChecks,
  ObjectChanges,
  Observations,
  Rule,
} from 'reconciliation-health-engine';
import { KubernetesPlugin } from '../clusters/KubernetesPlugin';
import { IncidentStore } from '../database/IncidentStore';
import { LeasedCluster } from '../database/LeasedCluster';
import { readLastOutcome } from '../database/operationsOn';
import { readTiedFindings } from '../database/readTiedFindings';
import { LeasedRows } from '../database/rows/LeasedRows';
import { ClaimedIdStore } from '../entities/ClaimedIdStore';
import { EntityStore } from '../entities/EntityStore';
import { createPacer, runPaced } from '../util/createPacer';
import { Neighbours } from './hubs/Neighbours';
import { otherRootsOf } from './hubs/otherRootsOf';
import { RoundOutcome, ScanHost } from './scanner/ScanHost';

/** Gives one cluster's scanner its database, its credentials and the rules of modules. */
export function createScanHost(options: {
  leased: LeasedCluster;
  kubernetes: Pick<
    KubernetesPlugin,
    'getBaseUrl' | 'getClusterAuthorization' | 'getToken'
  >;
  logger: LoggerService;
  neighbours: Neighbours;
  rules: readonly Rule[];
  onRound(outcome: RoundOutcome): void;
}): ScanHost {
  const { leased, kubernetes, logger, neighbours, rules } = options;
  const { cluster, db } = leased;
  const rows = new LeasedRows(leased);
  let modules:
    | {
        checks: ModuleChecks;
        changes: ObjectChanges[];
        observations: Observations;
      }
    | undefined;
  return {
    readRows: read => rows.readRows(read),
    writeRows: (id, writes, isLast) => rows.writeRows(id, writes, isLast),
    readSufferers: endedSince =>
      new IncidentStore(db).sufferersIn([cluster], endedSince),
    openSufferersIn: clusters => new IncidentStore(db).sufferersIn(clusters),
    lastOutcomeOn: sufferer => readLastOutcome(db, sufferer),
    readAnswers: async spokes =>
      (await readTiedFindings(db, spokes))
        .flatMap(({ answersFor }) => answersFor)
        .flatMap(answer => (answer.cluster === cluster ? answer.id : [])),
    readEntities: async known => ({
      ...(await new EntityStore(db).since(known)),
      departed: await new ClaimedIdStore(db).listDeparted(),
    }),
    proxyUrl: () => kubernetes.getBaseUrl(),
    proxyToken: () => kubernetes.getToken(),
    clusterAuthorization: () => kubernetes.getClusterAuthorization(cluster),
    log: async (level, message) => logger[level](message),
    noteRound: async outcome => options.onRound(outcome),

    async beginModuleChecks(basis) {
      modules = {
        checks: new ModuleChecks(basis, rules),
        changes: [],
        observations: {},
      };
    },
    async showModules(changes) {
      modules?.changes.push(changes);
    },
    async runModuleChecks({ now, all, observations }) {
      if (!modules) throw new Error('The checks of modules have not begun.');
      const otherRoots = () =>
        otherRootsOf(
          neighbours.list().filter(({ identity }) => identity.name !== cluster),
        );
      if (observations)
        modules.observations = { ...observations, otherRoots: otherRoots() };
      const { checks, changes } = modules;
      const steps = checks.check(changes.splice(0), {
        now,
        all,
        observations: modules.observations,
      });
      return {
        checks: await runPaced(steps, createPacer()),
        uses: checks.uses,
        dueAt: checks.dueAt,
      };
    },
  };
}
