import {
  clustersOfStep,
  Plan,
  type OpenPlan,
} from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { Part } from '../common/Part';
import { useTextStyles } from '../common/useTextStyles';
import { ChangesPart } from './ChangesPart';
import { ClaimManifest } from './ClaimManifest';
import { ClusterNames, useOwnCluster } from './ClusterNames';
import { ClusterSection } from './ClusterSection';
import { DependentList } from './DependentList';
import { RemovalList } from './RemovalList';
import { SparedList } from './SparedList';
import { StepsByPhase } from './StepsByPhase';
import { VolumeList } from './VolumeList';
import { Warnings } from './Warnings';

type ShownPlan = Plan & Pick<OpenPlan, 'id' | 'cluster' | 'otherClusters'>;

interface Props {
  plan: ShownPlan;
  blocked?: boolean;
}

export function PlanDetails({
  plans,
  blocked,
}: {
  plans: ShownPlan[];
  blocked?: boolean;
}) {
  return (
    <>
      {plans.map(plan => (
        <ClusterSection key={plan.id} of={plan} isOnly={plans.length === 1}>
          <ClusterNames of={plan}>
            <Parts plan={plan} blocked={blocked} />
          </ClusterNames>
        </ClusterSection>
      ))}
    </>
  );
}

/** What is at stake comes before how it is done. */
function Parts({ plan, blocked }: Props) {
  const text = useTextStyles();
  const ownCluster = useOwnCluster();
  const { removes, mayRemove = [], volumes } = plan;
  const steps = plan.steps.map(step => ({
    ...step,
    clusters: ownCluster ? clustersOfStep(step, ownCluster) : undefined,
  }));
  // Those have their checkboxes, where the plan can be confirmed.
  const warnings = plan.warnings.filter(
    ({ code }) =>
      (blocked || code !== 'unknown-effect') &&
      !(code === 'dependants' && plan.dependents),
  );
  // A blocked plan may have stopped short, so its empty lists promise nothing.
  const isComplete = !blocked;
  return (
    <>
      {plan.changes && <ChangesPart changes={plan.changes} />}
      <Warnings notes={warnings} />
      <DependentList dependents={plan.dependents} />
      {(volumes.length > 0 || isComplete) && (
        <Part title="Data">
          {volumes.length > 0 ? (
            <VolumeList volumes={volumes} />
          ) : (
            <p className={text.body}>This plan frees no volume.</p>
          )}
        </Part>
      )}
      <ClaimManifest {...plan} />
      {removes.length > 0 && (
        <Part
          title={`${blocked ? 'Would' : 'Will'} be removed${
            plan.trial ? ' after the trial' : ''
          }: ${plural(removes.length, 'object')}`}
        >
          <RemovalList refs={removes} home={plan.target?.namespace} />
        </Part>
      )}
      {mayRemove.length > 0 && (
        <Part title={`May be removed: ${plural(mayRemove.length, 'object')}`}>
          <RemovalList refs={mayRemove} home={plan.target?.namespace} />
        </Part>
      )}
      <SparedList component={plan.component} />
      {steps.length > 0 && (
        <Part title="Steps">
          <StepsByPhase steps={steps} />
        </Part>
      )}
    </>
  );
}
