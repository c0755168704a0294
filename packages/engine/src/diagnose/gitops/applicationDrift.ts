import type { RuleContext } from '../../cluster/graph/RuleContext';
import {
  type ApplicationDrift,
  lastingDriftOf,
} from '../../cluster/health/gitops/lastingDriftOf';
import { lossOf } from '../../cluster/health/gitops/lossOf';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import type { Application } from '../../cluster/kinds/argo/Application';
import { titled } from '../../cluster/kinds/named';
import { listed } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { liveObjects, nameOf } from './applicationSync';
import type { Explanation } from './Explanation';
import { offerReconcile } from './offerReconcile';

export const applicationDriftEntries = {
  'application.out-of-sync': {
    title: 'An Application stays out of sync',
    meaning:
      'Argo CD has healed the Application 5 times, and it keeps drifting again. Or no sync has run for 15 minutes, although auto-sync is on or the cluster differs from the commit that was last synced. This is only information if all that remains is to prune.',
    causes: [
      'A change in the cluster, with `selfHeal` off.',
      'A controller or webhook rewrites a field.',
      'A sync window is closed.',
    ],
    fix: 'Put the change into Git, list the field under `ignoreDifferences`, or sync by hand.',
  },
} satisfies Entries;

const KEEP_OR_IGNORE =
  'Look at the diff in Argo CD. Put a wanted change into Git, and list fields that a controller sets under `ignoreDifferences`.';

const words: Record<
  ApplicationDrift['form'],
  { predicate: string; advice: string }
> = {
  looping: {
    predicate: 'falls out of sync again each time that Argo CD heals it',
    advice: 'Another sync changes nothing: something undoes each one.',
  },
  uncorrected: {
    predicate: 'stays out of sync although auto-sync is on',
    advice:
      'Without `selfHeal`, or outside a sync window, only a manual sync reverts it.',
  },
  manual: {
    predicate: 'has drifted from the commit that was last synced',
    advice: 'Auto-sync is off, so only a manual sync reverts it.',
  },
};

export function applicationDrift(
  application: Application,
  context: RuleContext,
): Explanation<keyof typeof applicationDriftEntries> | undefined {
  const drift = lastingDriftOf(application, context);
  // What is missing has a finding of its own.
  if (!drift || lossOf(application, context)?.missing.length) return undefined;
  const { form, resources, isOnlyLeftovers, since } = drift;
  const { predicate, advice } = words[form];
  const { automated } = application.spec.syncPolicy ?? {};
  return {
    code: 'application.out-of-sync',
    severity: isOnlyLeftovers ? 'info' : 'warning',
    waitsOn: [
      ...liveObjects(application, resources, context).flatMap(object =>
        context.graph.sourcesOf(object, 'scales'),
      ),
      ...ifUnattended(application, context),
    ],
    summary: `${titled(application)} ${predicate}${
      resources.length > 0
        ? `, because of ${listed(resources.map(nameOf))}`
        : ''
    }.`,
    evidence: fact('Self-heal', automated?.selfHeal ? 'on' : 'off'),
    advice: isOnlyLeftovers
      ? 'These have left Git and were not pruned. Check that they hold no data, then sync with pruning.'
      : `${KEEP_OR_IGNORE} ${advice}`,
    actions: offerReconcile(
      application,
      form !== 'looping' && !isOnlyLeftovers,
    ),
    since,
  };
}
