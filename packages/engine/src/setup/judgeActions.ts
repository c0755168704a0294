import { nameOfResource } from '../access/needs';
import type { AccessNeed } from '../model/Access';
import type { Action } from '../model/Finding';
import { unique } from '../model/util/collections';
import { code, counted, listed, sentences } from '../model/util/wording';
import { plannableActions } from '../plan/actions/actions';
import { valueOfAction } from '../plan/actions/needsOfAction';
import type { ClusterFacts, Contact, CredentialSource } from './Examination';
import { type GapDraft, toCheck } from './gaps';
import {
  FROM_FILES,
  helmCommand,
  isChartAccount,
  setOption,
} from './grantSteps';
import { clusterConfig, credentialSettings } from './judgeConnection';
import { unreviewedGap } from './judgeReading';
import type { ActionsCheck, FixStep } from './Setup';
import {
  isAllowed,
  mayBeAllowedElsewhere,
  type Standing,
  standingOf,
} from './standingOf';
import { unreachedGap } from './unreachedGap';

function grantStep(
  text: string,
  options: string[],
  user: string | undefined,
): FixStep {
  return {
    text: sentences(
      text,
      isChartAccount(user, 'actor')
        ? FROM_FILES
        : 'The chart grants to its own account `actor`, so use that account’s token for actions.',
    ),
    snippet: helmCommand(options, 'actor', user),
  };
}

function describeLacks(action: Action, needs: readonly AccessNeed[]): string {
  const lacks = needs.map(one => `${code(one.verb)} on ${nameOfResource(one)}`);
  return `${code(action)} lacks ${listed(unique(lacks))}.`;
}

function limitSteps(partial: Standing[], user: string | undefined): FixStep[] {
  const needs = partial.flatMap(({ missing, namespaces }) =>
    missing.map(({ value, scope }) => ({
      isOutOfReach: namespaces !== undefined && scope === 'unlimited',
      option: setOption(value, scope === 'namespace' ? namespaces : true),
    })),
  );
  const options = needs.flatMap(one => (one.isOutOfReach ? [] : one.option));
  return [
    options.length > 0 &&
      grantStep('Keep the lines that you want.', options, user),
    options.length < needs.length && {
      text: 'A kind that is in no namespace needs the action granted in the whole cluster: set it to `true`, with `actor.namespaces` empty.',
    },
  ].flatMap(step => step || []);
}

function grantGaps(standings: Standing[], { user }: Contact) {
  const nowhere = standings.filter(({ allowed }) => allowed === 'nowhere');
  const limited = standings.filter(({ namespaces }) => namespaces);
  const partial = standings.filter(
    one => isAllowed(one) && one.missing.length > 0,
  );
  const isNone = !standings.some(isAllowed);
  const gaps: (GapDraft | false)[] = [
    nowhere.length > 0 && {
      // Granting only some actions is what the chart is for.
      ...(isNone
        ? {
            code: 'actions.none-allowed',
            level: 'fault',
            summary: 'The credential allows no action.',
          }
        : {
            code: 'actions.not-allowed',
            level: 'note',
            summary: `The credential does not allow ${counted(
              nowhere.length,
              'action',
            )}.`,
          }),
      details: nowhere.map(({ action, missing }) =>
        describeLacks(action, missing),
      ),
      fix: [
        grantStep(
          'Keep the line of each action that you want.',
          nowhere.map(({ action }) => setOption(valueOfAction(action))),
          user,
        ),
      ],
    },
    limited.length > 0 && {
      code: 'actions.some-namespaces',
      level: 'note',
      summary: `The credential allows ${counted(
        limited.length,
        'action',
      )} only in some namespaces.`,
      details: limited.map(
        ({ action, namespaces = [] }) =>
          `${code(action)}: ${namespaces.map(code).join(', ')}.`,
      ),
      fix: [
        grantStep(
          'To allow one in a further namespace, add that to its list. An action on an Application or a Flux object needs that object’s namespace too.',
          limited.map(({ action, namespaces }) =>
            setOption(valueOfAction(action), namespaces),
          ),
          user,
        ),
      ],
    },
    partial.length > 0 && {
      code: 'actions.limited',
      level: 'note',
      summary: `Some plans of ${counted(
        partial.length,
        'allowed action',
      )} need more, and would be blocked.`,
      details: partial.map(({ action, missing }) =>
        describeLacks(action, missing),
      ),
      fix: limitSteps(partial, user),
    },
  ];
  return gaps;
}

function offCheck({ name, readerSource }: ClusterFacts): ActionsCheck {
  if (readerSource.type === 'command-line')
    return toCheck(
      'Not checked. Name their credential with `--action-kubeconfig` or `--action-context`.',
      [],
      'off',
    );
  const gap: GapDraft = {
    code: 'actions.off',
    level: 'note',
    summary: 'Actions need a credential of their own for this cluster.',
    fix: [
      {
        text: 'Grant the actions that you want, such as `restart`, and make a token:',
        snippet: `${helmCommand(
          [setOption(valueOfAction('restart'))],
          'actor',
          undefined,
        )}\nkubectl create token actor --namespace reconciliation-health --duration 24h`,
      },
      {
        text: 'Give it to Backstage, and never to the Kubernetes plugin:',
        snippet: clusterConfig(
          ['actions', 'clusters'],
          name,
          credentialSettings('ACTOR_TOKEN'),
        ),
      },
    ],
  };
  return toCheck('No action can be carried out here.', [gap], 'off');
}

function identityGaps(
  { reader: answer, readerSource }: ClusterFacts,
  actor: Contact,
  source: CredentialSource,
): (GapDraft | false)[] {
  const reader = answer && 'review' in answer ? answer : undefined;
  const place =
    'key' in source
      ? code(source.key)
      : '`--action-kubeconfig` and `--action-context`';
  if (!reader?.clusterId || !actor.clusterId)
    return [
      {
        code: 'actions.cluster-not-compared',
        level: 'unchecked',
        summary:
          'It is not known whether this credential leads to the cluster that is read.',
        fix: [
          {
            text: 'Both credentials must reach their cluster and be allowed to list namespaces, as the chart’s accounts are. The UID of `kube-system` is then compared.',
          },
        ],
      },
    ];
  if (reader.clusterId !== actor.clusterId)
    return [
      {
        code: 'actions.other-cluster',
        level: 'fault',
        summary:
          'The credential for actions leads to another cluster than the one that is read. An action would change objects there.',
        details: [
          `The UID of \`kube-system\` is ${code(
            reader.clusterId,
          )} where it is read, and ${code(actor.clusterId)} for actions.`,
        ],
        fix: [{ text: `Make ${place} lead to this cluster.` }],
      },
    ];
  return [
    readerSource.type === 'kubernetes-plugin' &&
      actor.user !== undefined &&
      actor.user === reader.user && {
        code: 'actions.shared-account',
        level: 'fault',
        summary:
          'The Kubernetes plugin has the same account, and its proxy lends that to users without any of this plugin’s checks.',
        fix: [
          {
            text: `Give the Kubernetes plugin an account that only reads, such as the chart’s \`reader\`. Keep the token of \`actor\` for ${place} alone.`,
          },
        ],
      },
  ];
}

/** These save an object before they delete it, or keep the Secrets of retained data. */
const encrypting: readonly Action[] = [
  'rerun-job',
  'uninstall-release',
  'decommission',
  'finalize',
  'reattach-data',
];

function keyGap(facts: ClusterFacts, allowed: Standing[]): GapDraft | false {
  const needing = allowed.filter(({ action }) => encrypting.includes(action));
  return (
    facts.hasEncryptionKey === false &&
    needing.length > 0 && {
      code: 'actions.no-encryption-key',
      level: 'fault',
      summary: `There is no encryption key, which ${listed(
        needing.map(({ action }) => code(action)),
      )} can need. A plan that must save an object is blocked, and the Secrets of retained data are not kept.`,
      fix: [
        {
          text: 'Make one with `openssl rand -base64 32`, and keep it: another key cannot open what this one has saved.',
          snippet:
            'reconciliationHealth:\n  actions:\n    encryptionKey: ${ACTIONS_ENCRYPTION_KEY}',
        },
      ],
    }
  );
}

export function judgeActions(facts: ClusterFacts): ActionsCheck {
  const { actor, actorSource: source } = facts;
  if (!source || !actor) return offCheck(facts);
  if ('failure' in actor) {
    const gap = unreachedGap(actor.failure, { source, account: 'actor' });
    return toCheck('Their credential does not reach the cluster.', [gap]);
  }
  const { user, review } = actor;
  const identity = identityGaps(facts, actor, source);
  if ('failure' in review) {
    const gap = unreviewedGap('actions.not-checked', review.failure);
    return { ...toCheck('Not checked.', [...identity, gap]), user };
  }
  // What it may do elsewhere says nothing of this cluster.
  if (identity.some(gap => gap && gap.code === 'actions.other-cluster'))
    return { ...toCheck('They would go to another cluster.', identity), user };

  const standings = plannableActions.map(one =>
    standingOf(one, review.lacks, actor.absentKinds),
  );
  const allowed = standings.filter(isAllowed);
  const gaps = grantGaps(standings, actor);
  const isOpen =
    review.whyPartial !== undefined && standings.some(mayBeAllowedElsewhere);
  const check = toCheck(
    `${user ? code(user) : 'Their credential'} may carry out ${
      allowed.length
    } of ${counted(
      standings.filter(one => one.allowed !== 'not-applicable').length,
      'action',
    )}.`,
    [
      ...identity,
      keyGap(facts, allowed),
      ...gaps.map(gap =>
        gap && isOpen && gap.level === 'fault'
          ? { ...gap, level: 'unchecked' as const }
          : gap,
      ),
      isOpen && {
        code: 'actions.not-checked',
        level: 'note',
        summary: `Not every namespace was asked about, so more may be allowed. ${review.whyPartial}`,
        fix: [
          {
            text: 'To check a namespace, run the command line’s `doctor` with `--namespace`.',
          },
        ],
      },
    ],
  );
  return {
    ...check,
    user,
    grants: standings.map(({ missing, ...grant }) => grant),
  };
}
