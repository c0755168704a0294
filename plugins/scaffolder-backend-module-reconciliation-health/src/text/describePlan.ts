import {
  clustersOfStep,
  describeNeed,
  type OpenPlan,
} from 'backstage-plugin-reconciliation-health-common';
import { describeRef } from './describeRef';

/** All that a user should know before confirming, and not what they have to type. */
export function describePlan(plan: OpenPlan): string {
  const places = plan.steps.map(step => clustersOfStep(step, plan.cluster));
  const isSpread = places.flat().some(name => name !== plan.cluster);
  const placeOf = (index: number) =>
    isSpread ? `[${places[index].join(', ')}] ` : '';
  return [
    `Plan for ${plan.action} in cluster ${plan.cluster}:`,
    ...plan.blockers.map(
      ({ code, message }) => `Blocked (${code}): ${message}`,
    ),
    ...(plan.policy?.approvals.map(describeNeed) ?? []),
    ...plan.warnings.map(({ message }) => `Warning: ${message}`),
    ...(plan.changes
      ? [
          [
            plan.changes.summary,
            ...plan.changes.differences.map(one => `It ${one}.`),
          ].join(' '),
        ]
      : []),
    ...(plan.dependents
      ? [`Not seen: ${plan.dependents.notSeen.join(' ')}`]
      : []),
    ...plan.steps.map(
      ({ why }, index) => `${index + 1}. ${placeOf(index)}${why}`,
    ),
    ...(plan.removes.length > 0
      ? [`Removes: ${plan.removes.map(describeRef).join(', ')}`]
      : []),
    ...(plan.mayRemove?.length
      ? [`May remove: ${plan.mayRemove.map(describeRef).join(', ')}`]
      : []),
    ...plan.volumes.map(({ claim, volume, holder, fate, note }) => {
      const ref = claim ?? holder ?? volume;
      return `Data${ref ? ` of ${describeRef(ref)}` : ''} (${fate}): ${note}`;
    }),
    ...(plan.claimManifest ? [`The claim:\n${plan.claimManifest}`] : []),
    ...plan.unknownEffects.map(
      ({ name, message }) => `To acknowledge as \`${name}\`: ${message}`,
    ),
  ].join('\n');
}
