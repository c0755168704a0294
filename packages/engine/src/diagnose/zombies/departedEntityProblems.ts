import { ID_LABEL } from '../../cluster/graph/labelSelector';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { subjectsAre, survivorFacts } from './describeZombies';
import { isKeptOnPurpose } from './isKeptOnPurpose';
import { isRunning } from './isRunning';

export const departedEntityEntries = {
  'zombie.entity-gone': {
    title: 'A workload outlived its catalog entity',
    meaning:
      'Its `backstage.io/kubernetes-id` belonged to an entity that has been missing from the catalog for longer than `departedAfter`, an hour by default.',
    causes: [
      'The entity was unregistered or renamed, and the deployment stayed.',
    ],
    fix: 'Register the entity again, relabel the workload, or remove it where it is deployed from.',
  },
} satisfies Entries;
type Code = keyof typeof departedEntityEntries;

/** The scanner lists an entity as departed only after the configured grace period. */
export function departedEntityProblems(
  { graph, observations }: RuleContext,
  reported: ReadonlySet<ClusterObject>,
): Problem<Code>[] {
  return [...(observations.departedEntities ?? [])].flatMap(
    ([id, { entityRef, since }]): Problem<Code>[] => {
      const running = unique(
        graph
          .select([{ key: ID_LABEL, operator: 'In', values: [id] }])
          .filter(isRunning)
          .map(workload => workloadPathTo(graph, workload)[0]),
      ).filter(
        workload =>
          isRunning(workload) &&
          (workload.labels[ID_LABEL] ?? id) === id &&
          !reported.has(workload) &&
          !isKeptOnPurpose(workload),
      );
      if (running.length === 0) return [];
      return [
        {
          code: 'zombie.entity-gone',
          severity: 'warning',
          stops: 'nothing',
          subject: running[0],
          involves: running,
          cause: id,
          summary: `${subjectsAre(running)} still running, although ${code(
            entityRef,
          )} has left the catalog.`,
          evidence: survivorFacts(running),
          advice: `If it is still in use, register the entity again or set the label ${code(
            ID_LABEL,
          )} to its new id. Otherwise remove it where it is deployed from, keeping its data.`,
          since,
        },
      ];
    },
  );
}
