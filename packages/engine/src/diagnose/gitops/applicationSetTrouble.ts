import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Application } from '../../cluster/kinds/argo/Application';
import {
  ApplicationSet,
  applicationSetErrorOf,
} from '../../cluster/kinds/argo/ApplicationSet';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { hasLasted, MINUTE } from '../../model/util/time';
import { excerpt, listed } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';
import { isKeptOnPurpose } from '../zombies/isKeptOnPurpose';

const entries = {
  'application-set.failed': {
    title: 'An ApplicationSet fails',
    meaning:
      'It has not been able to generate or update its Applications for 5 minutes.',
    causes: [
      'A generator cannot reach its service.',
      'The template does not render, or gives an invalid Application.',
    ],
    fix: 'Repair the generator or template. Protect data first: an Application that drops out of the result is deleted with its resources.',
  },
  'application-set.data-at-risk': {
    title: 'A mistake in a generator would delete data',
    meaning:
      'A generated Application has volume claims. If the generator ever stops listing it, the Application is deleted and the claims go with it. This is only information.',
    causes: [
      'Generated Applications cascade by default, whatever `prune` says.',
    ],
    fix: 'Set `preserveResourcesOnDeletion` or the `create-update` policy, and `Delete=false` on the claims.',
  },
  'application-set.recreates': {
    title: 'A deleted Application may come back',
    meaning:
      'An Application is being deleted while its ApplicationSet lives. This is information.',
    causes: ['It was deleted directly, and the generator still lists it.'],
    fix: 'Change the input of the generator.',
  },
} satisfies Entries;
type Code = keyof typeof entries;

/** Generators ask outside services, and try again every three minutes. */
const GENERATOR_GRACE = 5 * MINUTE;

function generationFailure(set: ApplicationSet, now: number): Problem<Code>[] {
  const error = applicationSetErrorOf(set);
  if (!error) return [];
  return [
    {
      code: 'application-set.failed',
      severity: 'warning',
      role: hasLasted(error.lastTransitionTime, GENERATOR_GRACE, now)
        ? 'symptom'
        : 'echo',
      subject: set,
      summary: `${titled(set)} cannot generate or update its Applications${
        error.message ? `: ${excerpt(error.message, 240)}` : ''
      }.`,
      evidence: conditionFacts(error),
      advice:
        'Repair the generator or the template. An Application that drops out of the result is deleted with its resources, whatever `prune` says: set `preserveResourcesOnDeletion` or the `create-update` policy, and `Delete=false` on data.',
      since: error.lastTransitionTime,
    },
  ];
}

function dataAtRisk(
  set: ApplicationSet,
  application: Application,
  graph: ClusterGraph,
): Problem<Code>[] {
  const cascades =
    application.finalizers.some(one =>
      one.startsWith('resources-finalizer.argocd'),
    ) && !application.spec.syncPolicy?.syncOptions?.includes('Delete=false');
  const neverDeletes = /^create-(?:only|update)$/.test(
    set.spec.syncPolicy?.applicationsSync ?? '',
  );
  if (!cascades || neverDeletes) return [];
  const claims = graph
    .targetsOf(application, 'manages')
    .filter(
      member => PersistentVolumeClaim.is(member) && !isKeptOnPurpose(member),
    );
  if (claims.length === 0) return [];
  return [
    {
      code: 'application-set.data-at-risk',
      severity: 'info',
      subject: application,
      chain: [set],
      summary: `If ${named(set)} stops generating ${named(
        application,
      )}, even briefly, ${listed(claims.map(named))} will be deleted with it.`,
      advice:
        'Set `preserveResourcesOnDeletion` or the `create-update` policy on the set, and the sync option `Delete=false` on the claims. Turning `prune` off does not protect them.',
    },
  ];
}

function mayReturn(
  set: ApplicationSet,
  application: Application,
): Problem<Code> {
  return {
    code: 'application-set.recreates',
    severity: 'info',
    subject: application,
    chain: [set],
    summary: `${titled(application)} is being deleted, and ${named(
      set,
    )} will create it again if its generator still lists it.`,
    advice:
      'To remove it for good, change the input of the generator. Deleting it again, or turning off its auto-sync, does not help, and each deletion can destroy its claims.',
    since: application.deletionTimestamp,
  };
}

export const applicationSetTrouble = defineRule({
  id: 'application-set-trouble',
  kinds: [ApplicationSet],
  entries,
  check(set, { graph, now }) {
    if (set.deletionTimestamp) return undefined;
    return [
      ...generationFailure(set, now),
      ...graph
        .targetsOf(set, 'owns')
        .filter(Application.is)
        .flatMap(application =>
          application.deletionTimestamp
            ? mayReturn(set, application)
            : dataAtRisk(set, application, graph),
        ),
    ];
  },
});
