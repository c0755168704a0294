import { AuthService, LoggerService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { randomUUID } from 'node:crypto';
import { NotAllowedError, ServiceUnavailableError } from '@backstage/errors';
import type {
  CreatePlanRequest,
  OpenPlan,
} from 'backstage-plugin-reconciliation-health-common';
import pLimit from 'p-limit';
import {
  actionDefinitions,
  Dependents,
  type Plan,
  type PlanNote,
  type PlanRequest,
  type PlanResult,
  type ReadNeed,
  type Snapshot,
  withDependents,
} from 'reconciliation-health-engine';
import type { Caller } from '../../access/Caller';
import { ViewFilter } from '../../access/ViewFilter';
import { HealthReader } from '../../health/HealthReader';
import { describeError } from '../../util/describeError';
import { PlanStore } from '../store/PlanStore';
import type { Admission, Admitted } from './Admission';
import { PlanChecks } from './PlanChecks';
import { applyPolicy, Occasion } from './applyPolicy';
import { findDependents } from './findDependents';
import { incompleteRead } from './incompleteRead';
import { otherClustersOf } from './otherClustersOf';
import { planAdmitted } from './planAdmitted';
import { readClusters, type ReadServices } from './readClusters';
import { reviewAccess, whyRefused } from './reviewAccess';
import { uncoveredClusters } from './uncoveredClusters';
import { withKeptSecrets } from './withKeptSecrets';
import { wrongClusters } from './wrongClusters';

/** Each plan holds whole namespaces in memory while it is made. */
const MAX_PARALLEL_PLANS = 4;

export interface FreshPlan
  extends Pick<PlanResult, 'fingerprint' | 'needs' | 'sites' | 'stakes'> {
  plan: Plan & Pick<OpenPlan, 'otherClusters' | 'policy'>;
  request: PlanRequest;
  snapshot: Snapshot;
  /** All of them, whoever may see them. The plan has none. */
  dependents?: Dependents;
}

/** Makes plans from fresh reads, for callers who have the permission and the consent. It never writes to a cluster. */
export class Planner {
  private readonly inTurn = pLimit(MAX_PARALLEL_PLANS);

  constructor(
    private readonly options: ReadServices & {
      admission: Admission;
      auth: AuthService;
      catalog: CatalogService;
      filter: ViewFilter;
      health: HealthReader;
      logger: LoggerService;
      planChecks: PlanChecks;
    },
  ) {}

  async create(caller: Caller, asked: CreatePlanRequest): Promise<OpenPlan> {
    const admitted = await this.options.admission.admit(caller, asked);
    return this.open(caller, admitted, await this.plan(admitted));
  }

  /** A plan that is not stored, and so cannot be confirmed. */
  async preview(caller: Caller, asked: CreatePlanRequest): Promise<Plan> {
    const admitted = await this.options.admission.admit(caller, asked);
    return this.asSeenBy(caller, await this.plan(admitted));
  }

  /** The cluster's consent, the plan, and the change policy. */
  async plan(
    admitted: Admitted,
    { needs, ...occasion }: Occasion & { needs?: ReadNeed[] } = {
      stage: 'planning',
    },
  ): Promise<FreshPlan> {
    const { asked, earlier, entityClusters, unregister } = admitted;
    if (actionDefinitions[asked.action].follows && !earlier?.isComplete)
      return earlyFinalize(admitted);

    const withSecrets = await withKeptSecrets(this.options, admitted).catch(
      error => {
        throw new ServiceUnavailableError(
          `Cluster ${asked.cluster} could not be read: ${describeError(error)}`,
        );
      },
    );
    const { result, snapshot } = await this.inTurn(() =>
      readClusters(
        this.options,
        { cluster: asked.cluster, entityClusters },
        read => planAdmitted(read, withSecrets),
        { needs },
      ),
    ).catch(error => {
      throw new ServiceUnavailableError(
        `Cluster ${asked.cluster} could not be read: ${describeError(error)}`,
      );
    });
    if (result.refusal && incompleteRead(result)) {
      const why = await whyRefused(this.options, asked, result);
      throw new ServiceUnavailableError(
        [
          `Cluster ${
            partlyRead(snapshot) ?? asked.cluster
          } could be read only in part, so it is not known whether you may act there.`,
          ...why,
        ].join(' '),
      );
    }
    if (result.refusal) throw new NotAllowedError(result.refusal.message);

    const { dependents: found, ...plan } = result.plan;
    const dependents =
      found &&
      (await findDependents(this.options, admitted, { found, snapshot }));
    const ruled = await applyPolicy(
      this.options,
      admitted,
      { plan, sites: result.sites },
      occasion,
    );
    const otherClusters = otherClustersOf(plan, result.request);
    const [misled, access] = await Promise.all([
      wrongClusters(this.options, [asked.cluster, ...(otherClusters ?? [])]),
      reviewAccess(this.options, asked, result),
    ]);
    const blockers = [
      ...misled,
      ...ruled.blockers,
      ...access.blockers,
      ...(withSecrets.blockers ?? []),
      ...plan.blockers,
      ...this.missingKey(plan),
      ...newLife(admitted, plan),
      ...(unregister?.blockers ?? []),
    ];
    const live = dependents?.items
      .filter(({ isLive }) => isLive)
      .map(({ name }) => name);
    const { policy } = ruled;
    const uncovered = await uncoveredClusters(
      this.options,
      admitted,
      otherClusters,
    );
    return {
      ...result,
      snapshot,
      dependents,
      plan: {
        ...plan,
        otherClusters,
        policy,
        blockers,
        steps: blockers.length > 0 ? [] : plan.steps,
        warnings: [
          ...ruled.warnings,
          ...uncovered,
          ...access.warnings,
          ...(unregister?.warnings ?? []),
          ...plan.warnings,
        ],
      },
      fingerprint: JSON.stringify([
        result.fingerprint,
        unregister?.unregistration,
        live,
        ...(policy ? [policy] : []),
      ]),
      stakes: {
        ...result.stakes,
        // Not by name, since not every reader may see them.
        ...Object.fromEntries(
          live?.map(name => [
            `dependent ${name}`,
            'break a further dependent',
          ]) ?? [],
        ),
        ...(unregister && {
          [JSON.stringify(unregister.unregistration)]:
            'unregister something else',
        }),
      },
    };
  }

  /** Stores a plan, so that its author can confirm it. */
  async open(
    caller: Caller,
    { asked }: Admitted,
    fresh: FreshPlan,
  ): Promise<OpenPlan> {
    const { db, settings } = this.options;
    const plan: OpenPlan = {
      ...(await this.asSeenBy(caller, fresh)),
      id: randomUUID(),
      entityRef: asked.entityRef,
      cluster: asked.cluster,
      options: asked.options,
      expiresAt: new Date(
        Date.now() + settings.actions.planExpiryMs,
      ).toISOString(),
    };
    await new PlanStore(db).add(caller.name, {
      plan,
      asked,
      fingerprint: fresh.fingerprint,
      needs: fresh.needs,
    });
    return plan;
  }

  private async asSeenBy(
    caller: Caller,
    { plan, dependents }: FreshPlan,
  ): Promise<FreshPlan['plan']> {
    return withDependents(
      plan,
      dependents && (await this.options.filter.dependents(caller, dependents)),
    );
  }

  private missingKey(plan: Plan): PlanNote[] {
    const copied = plan.steps.find(
      step => step.verb === 'delete' && step.saveCopy,
    );
    if (!copied || this.options.settings.actions.encryptionKey) return [];
    const message = `\`${copied.ref.name}\` has to be saved before it is deleted, and there is no key to encrypt it with. An administrator can set \`reconciliationHealth.actions.encryptionKey\`.`;
    return [{ code: 'no-encryption-key', message, ref: copied.ref }];
  }
}

/** The name of a further cluster in which a read failed, where none did in the plan's own. */
function partlyRead(snapshot: Snapshot): string | undefined {
  const hasGap = ({ coverage }: Snapshot) => coverage.some(one => one.reason);
  return hasGap(snapshot)
    ? undefined
    : snapshot.others?.find(hasGap)?.identity.name;
}

/** The cluster is not asked, so this tells nothing to someone whom it would refuse. */
function earlyFinalize({ asked, request, earlier }: Admitted): FreshPlan {
  const message = `${
    earlier ? 'The last decommission' : 'No decommission that you may read'
  } in cluster \`${asked.cluster}\` has ${
    earlier ? 'not ' : ''
  }succeeded. Decommission the component first.`;
  return {
    plan: {
      action: asked.action,
      confirmation: request.entity?.name ?? asked.action,
      blockers: [{ code: 'not-deleted', message }],
      warnings: [],
      steps: [],
      removes: [],
      volumes: [],
      unknownEffects: [],
    },
    fingerprint: '',
    needs: [],
    sites: [],
    stakes: {},
    request,
    snapshot: { objects: [], coverage: [] },
  };
}

/** A root that the finalized decommission never saw belongs to a new life, which needs a decommission of its own. */
function newLife(
  { earlier }: Admitted,
  { action, component }: Plan,
): PlanNote[] {
  const ref =
    actionDefinitions[action].follows &&
    earlier?.isFinalized &&
    component?.roots[0];
  if (!ref) return [];
  const message = `\`${ref.name}\` has appeared since the component was finalized. Decommission it first.`;
  return [{ code: 'not-deleted', message, ref }];
}
