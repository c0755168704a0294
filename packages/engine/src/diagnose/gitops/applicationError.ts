import type { RuleContext } from '../../cluster/graph/RuleContext';
import { recall } from '../../cluster/health/gitops/recall';
import type { Application } from '../../cluster/kinds/argo/Application';
import { titled } from '../../cluster/kinds/named';
import type { Condition } from '../../model/ClusterObject';
import { conditionOf } from '../../model/util/conditions';
import { hasLasted, MINUTE } from '../../model/util/time';
import { code, excerpt } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Explanation } from './Explanation';
import { offerReconcile } from './offerReconcile';
import { steadyCondition } from './steadyWording';

export const applicationErrorEntries = {
  'application.invalid': {
    title: 'Argo CD rejects the Application',
    meaning: 'It has had an `InvalidSpecError` for 3 minutes.',
    causes: [
      'Its project or destination cluster does not exist.',
      'The project does not allow its source or destination.',
    ],
    fix: 'Correct the Application or its AppProject.',
  },
  'application.comparison-failed': {
    title: 'Argo CD cannot work out what to deploy',
    meaning:
      'It has had a `ComparisonError` or `UnknownError` for 3 minutes, or one that Argo CD has met often enough to cache it. Applications that share an unreadable repository share one finding.',
    causes: [
      'The repository cannot be read.',
      'The path or revision does not exist, or the manifests do not render.',
    ],
    fix: 'Correct the credentials or the source, then refresh the Application.',
  },
} satisfies Entries;
type Code = keyof typeof applicationErrorEntries;

/** The repository server restarts, and a project may arrive just after its Application. */
const ERROR_GRACE = 3 * MINUTE;
const REPOSITORY_TROUBLE =
  /authentication required|repository not found|failed to list refs|ssh: handshake failed/i;

/** An error that keeps Argo CD from knowing what the Application should be. Argo CD resets its time whenever it rewords it. */
export function currentErrorOf(
  application: Application,
  context: RuleContext,
): { condition: Condition; since?: string; stands: boolean } | undefined {
  const condition =
    conditionOf(application, 'InvalidSpecError') ??
    conditionOf(application, 'ComparisonError') ??
    conditionOf(application, 'UnknownError');
  if (!condition) return undefined;
  // The repository server caches an error only after it has come several times in a row.
  const isRepeat = /\(cached\)/.test(condition.message ?? '');
  const { operationState, resources } = application.status;
  const hasNeverWorked = isRepeat && !operationState && !resources;
  const known = recall(application, context).error;
  const since =
    known?.since ??
    (hasNeverWorked
      ? application.creationTimestamp
      : condition.lastTransitionTime);
  return {
    condition: steadyCondition(condition),
    since,
    stands:
      known?.isReported ||
      isRepeat ||
      hasLasted(since, ERROR_GRACE, context.now),
  };
}

export function applicationError(
  application: Application,
  context: RuleContext,
): Explanation<Code> | undefined {
  const current = currentErrorOf(application, context);
  if (!current?.stands) return undefined;
  const { condition: error, since } = current;
  const invalid = error.type === 'InvalidSpecError';
  const { source } = application.spec;
  const said = error.message ? `: ${excerpt(error.message, 300)}` : '';
  const shared = {
    evidence: [
      ...conditionFacts(error),
      ...fact('Repository', source?.repoURL),
      ...fact('Path', source?.path),
    ],
    since,
  };
  if (invalid)
    return {
      ...shared,
      code: 'application.invalid',
      summary: `${titled(
        application,
      )} is not synced, because Argo CD rejects its spec${said}.`,
      advice:
        'Correct its project, source or destination, or allow them in the AppProject.',
    };
  const repository =
    REPOSITORY_TROUBLE.test(error.message ?? '') && source?.repoURL;
  return {
    ...shared,
    code: 'application.comparison-failed',
    actions: offerReconcile(application),
    ...(repository
      ? {
          cause: `${application.namespace}/${repository}`,
          summary: `Argo CD cannot read the repository ${code(
            repository,
          )}, so nothing from it is synced.`,
          advice:
            'Check the address, and renew the credentials that Argo CD has for it.',
        }
      : {
          summary: `${titled(
            application,
          )} cannot be compared with its source, so no change is synced${said}.`,
          advice:
            'Correct the path, revision or manifest that the message names, then refresh the Application. Its health says nothing about the latest commit until then.',
        }),
  };
}
