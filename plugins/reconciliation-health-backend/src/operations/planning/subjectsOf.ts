import { toRef } from 'reconciliation-health-engine';
import type { Mandate, Subject } from '../store/StoredOperation';
import type { Admitted } from './Admission';
import { objectIn } from './objectsIn';
import type { FreshPlan } from './Planner';

/** Where nothing is left, the operation is about what the earlier one was about. */
function earlierSubjects({ earlier }: Admitted): Subject[] {
  if (!earlier) return [];
  const { heading, mandate } = earlier.operation;
  return [mandate.subject, ...(mandate.otherSubjects ?? [])].map(
    ({ cluster = heading.cluster, ...subject }) =>
      cluster === earlier.seenFrom ? subject : { ...subject, cluster },
  );
}

/** What the operation's Events are about: one object in each cluster that it works in. */
export function subjectsOf(
  admitted: Admitted,
  { plan, snapshot }: FreshPlan,
): Pick<Mandate, 'subject' | 'otherSubjects'> {
  const withVersion = (ref: Subject): Subject => ({
    ...toRef(ref),
    apiVersion: ref.apiVersion ?? objectIn(snapshot, ref)?.apiVersion,
  });
  const refsOf = (verb: string) =>
    plan.steps.filter(step => step.verb === verb).map(({ ref }) => ref);
  const bestFirst = [
    ...(plan.target ? [plan.target] : []),
    ...(plan.component?.roots ?? []),
    ...refsOf('delete'),
    ...earlierSubjects(admitted),
    ...plan.removes,
    ...refsOf('patch'),
    ...plan.steps.map(({ ref }) => ref),
  ];
  const [subject = bestFirst[0], ...otherSubjects] = [
    undefined,
    ...(plan.otherClusters ?? []),
  ]
    .flatMap(name => bestFirst.find(({ cluster }) => cluster === name) ?? [])
    .map(withVersion);
  return { subject, ...(otherSubjects.length > 0 && { otherSubjects }) };
}
