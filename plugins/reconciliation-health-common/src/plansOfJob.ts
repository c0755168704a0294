import type { Ref } from 'reconciliation-health-engine';
import { partOf } from './componentParts';
import { OpenPlan } from './operations';

function keysOf(plan: OpenPlan, refs: Ref[]): string[] {
  return refs.map(({ cluster = plan.cluster, group, kind, namespace, name }) =>
    JSON.stringify([cluster, group, kind, namespace, name]),
  );
}

/** Without the pods and runs, which come and go between two plans. */
function workOf(plan: OpenPlan): string[] {
  return keysOf(plan, [
    ...(plan.component?.roots ?? []),
    ...plan.steps.filter(({ verb }) => verb !== 'wait').map(({ ref }) => ref),
  ]);
}

function covers(plan: OpenPlan, other: OpenPlan): boolean {
  const reach = new Set([...workOf(plan), ...keysOf(plan, plan.removes)]);
  const work = workOf(other);
  // A blocked plan has no steps, and so may hide work. One that found nothing hides none.
  const isWhole = other.blockers.every(
    ({ code }) => code === 'not-applicable' && work.length === 0,
  );
  return (
    isWhole &&
    (plan.otherClusters ?? []).includes(other.cluster) &&
    work.every(key => reach.has(key))
  );
}

/** The plan that does all of this one's work, as a hub's does for its spoke. Of two that do the same, the hub's is kept. */
function doneBy(plan: OpenPlan, plans: OpenPlan[]): OpenPlan | undefined {
  const hasOwnRoot = ({ component }: OpenPlan) =>
    Number(component?.roots.some(({ cluster }) => !cluster) ?? false);
  const ranked = [...plans].sort((a, b) => hasOwnRoot(b) - hasOwnRoot(a));
  return ranked.find(
    other =>
      other !== plan &&
      covers(other, plan) &&
      (!covers(plan, other) || ranked.indexOf(other) < ranked.indexOf(plan)),
  );
}

function findsNothing({ blockers }: OpenPlan): boolean {
  return (
    blockers.length > 0 &&
    blockers.every(({ code }) => code === 'not-applicable')
  );
}

/**
 * Of one plan for each of a component's clusters, those that have to run: none whose work another does,
 * and none for a cluster that has nothing of the part that was chosen.
 *
 * @public
 */
export function plansOfJob(plans: OpenPlan[]): OpenPlan[] {
  const own = plans.filter(plan => !doneBy(plan, plans));
  const useful = own.filter(
    plan => !partOf(plan.options) || !findsNothing(plan),
  );
  return useful.length > 0 ? useful : own;
}

/**
 * Why these plans cannot run at once. The second would be refused, but only after the first had begun.
 *
 * @public
 */
export function whyNotTogether(plans: OpenPlan[]): string | undefined {
  for (const [index, plan] of plans.entries()) {
    const work = new Set(workOf(plan));
    const other = plans
      .slice(index + 1)
      .find(one => workOf(one).some(key => work.has(key)));
    if (other)
      return `The plans for the clusters ${plan.cluster} and ${other.cluster} share some objects, and neither has them all, so nothing was started. Run it for one cluster, and then for the other.`;
  }
  return undefined;
}
