import type { AccessNeed } from '../model/Access';
import { isRuleErrorGap } from '../diagnose/gapsInSnapshot';
import { isHelmRecordsGap } from '../diagnose/plainHelm/unreadRecordsGap';
import { groupBy, unique } from '../model/util/collections';
import { code, counted, listed, sentences } from '../model/util/wording';
import type {
  ClusterFacts,
  Lack,
  ReaderContact,
  RequestFailure,
} from './Examination';
import { type GapDraft, toCheck } from './gaps';
import {
  FROM_FILES,
  helmCommand,
  isChartAccount,
  resourceNameOf,
  rulesStep,
  setOption,
  subjectOf,
} from './grantSteps';
import { clusterConfig } from './judgeConnection';
import { EXTRA_KINDS } from './needsToReview';
import type { FixStep, ReadingCheck } from './Setup';

const LOGS = 'reader.logs';
const HELM_RECORDS = 'reader.helmRecords';

interface Reading {
  facts: ClusterFacts;
  reader: ReaderContact;
}

function isRequired({ need }: Lack): boolean {
  return need.value !== LOGS && need.value !== HELM_RECORDS;
}

function grantSteps({ facts, reader }: Reading, lacks: Lack[]): FixStep[] {
  const { user } = reader;
  const needs = lacks.map(({ need }) => need);
  const [extra, known] = [true, false].map(isExtra =>
    needs.filter(({ value }) => (value === EXTRA_KINDS) === isExtra),
  );
  const extraKinds = [
    ...groupBy(extra, ({ group, scope }) => `${group} ${scope}`).values(),
  ].map(same => ({
    group: same[0].group,
    resources: unique(same.map(({ resource }) => resource)),
    ...(same[0].scope === 'cluster' && { clusterWide: true }),
  }));
  const isBound = isChartAccount(user, 'reader');
  const lists = Object.entries({
    [EXTRA_KINDS]: extraKinds,
    'reader.extraSubjects': user && !isBound ? [subjectOf(user)] : [],
    'reader.namespaces': facts.namespaces ?? [],
  }).filter(([, items]) => items.length > 0);
  const options = [
    ...known.map(({ value }) => setOption(value)),
    ...lists.map(([value, items]) => setOption(value, items)),
    // The chart may be there with a limit that Backstage was not told of.
    ...(!facts.namespaces &&
    lacks.some(lack => isRequired(lack) && lack.grantedIn.length > 0)
      ? [setOption('reader.namespaces', [])]
      : []),
  ];
  return [
    {
      text: sentences(
        'Grant it with the chart.',
        lists.length > 0 &&
          'A list replaces the one that the release has, so add the entries that you want to keep.',
        isBound && FROM_FILES,
        !user &&
          'If the credential is not the chart’s `reader`, also list its account in `reader.extraSubjects`.',
      ),
      snippet: helmCommand(options, 'reader', user),
    },
    rulesStep(needs, user),
  ];
}

function describeLacks({ namespaces }: ClusterFacts, lacks: Lack[]): string[] {
  const where = ({ need, grantedIn }: Lack) => {
    if (namespaces && need.scope === 'namespace')
      return ` in ${listed(
        namespaces.filter(one => !grantedIn.includes(one)).map(code),
      )}`;
    return grantedIn.length > 0
      ? ` outside ${listed(grantedIn.map(code))}`
      : '';
  };
  const resources = [...groupBy(lacks, ({ need }) => resourceNameOf(need))].map(
    ([resource, same]) => ({
      resource,
      refused: `Cannot ${same.map(({ need }) => need.verb).join(' or ')}${where(
        same[0],
      )}`,
    }),
  );
  return [...groupBy(resources, ({ refused }) => refused)].map(
    ([refused, same]) =>
      `${refused}: ${same.map(({ resource }) => code(resource)).join(', ')}.`,
  );
}

function forbiddenGap(reading: Reading, lacks: Lack[]): GapDraft {
  const { facts } = reading;
  const kinds = counted(
    unique(lacks.map(({ need }) => resourceNameOf(need))).length,
    'kind',
  );
  const gap = {
    level: 'fault' as const,
    details: describeLacks(facts, lacks),
    fix: grantSteps(reading, lacks),
  };
  const within = lacks[0].grantedIn.filter(namespace =>
    lacks.every(({ grantedIn }) => grantedIn.includes(namespace)),
  );
  if (facts.namespaces || within.length === 0)
    return {
      ...gap,
      code: 'read.forbidden',
      summary: `The credential may not read ${kinds}, so a problem there would not show.`,
    };
  const limit: FixStep =
    facts.readerSource.type === 'command-line'
      ? {
          text: 'If that is meant, name the namespaces here, and list them in the cluster’s `namespaces` in Backstage’s config:',
          snippet: within.map(name => `--namespace ${name}`).join(' '),
        }
      : {
          text: 'If that is meant, add them to the cluster’s entry in Backstage’s config:',
          snippet: clusterConfig(['clusters'], facts.name, [
            `namespaces: ${JSON.stringify(within)}`,
          ]),
        };
  return {
    ...gap,
    code: 'read.some-namespaces',
    summary: `The credential may read ${kinds} only in ${listed(
      within.map(code),
    )}, but the whole cluster is to be read.`,
    fix: [limit, ...gap.fix],
  };
}

function optionalGaps(reading: Reading, lacks: Lack[]): GapDraft[] {
  const { facts } = reading;
  const gapFor = (value: string, gap: Pick<GapDraft, 'code' | 'summary'>) => {
    const own = lacks.filter(({ need }) => need.value === value);
    if (own.length === 0) return [];
    const details = describeLacks(facts, own);
    const fix = grantSteps(reading, own);
    return [{ ...gap, level: 'note' as const, details, fix }];
  };
  const throughProxy =
    facts.readerSource.type === 'kubernetes-plugin' &&
    'So could everyone who may use the Kubernetes plugin’s proxy.';
  return [
    ...gapFor(LOGS, {
      code: 'read.no-logs',
      summary:
        'Logs are optional, and not granted. Owners cannot see them here, and log alerts do not work.',
    }),
    ...gapFor(HELM_RECORDS, {
      code: 'read.no-helm-records',
      summary: sentences(
        'Helm’s records are optional, and not granted.',
        facts.unread.some(isHelmRecordsGap)
          ? 'This cluster has plain Helm releases, and one that has failed or is locked does not show.'
          : 'They matter only for releases that are installed with Helm itself.',
        'With the grant, the credential could read every Secret.',
        throughProxy,
      ),
    }),
  ];
}

/** What the last read left out although the credential may read it. */
function failedGaps({ unread, scan }: ClusterFacts, needs: AccessNeed[]) {
  const left = unread.filter(
    gap =>
      !scan?.isStale &&
      !isHelmRecordsGap(gap) &&
      !isRuleErrorGap(gap) &&
      !needs.some(
        ({ kind, group }) =>
          kind === gap.kind && group === (gap.group ?? group),
      ),
  );
  const [behind, failed] = [true, false].map(isBehind =>
    left.filter(
      ({ reason }) =>
        Boolean(
          scan && /^(Not allowed to|It has not been listed)/.test(reason),
        ) === isBehind,
    ),
  );
  const gaps: (GapDraft | false)[] = [
    failed.length > 0 && {
      code: 'read.failed',
      level: 'fault',
      summary: `Reading ${counted(
        failed.length,
        'kind',
      )} fails, and not for lack of a right.`,
      details: failed.map(({ kind, reason }) => `${code(kind)}: ${reason}`),
      fix: [
        {
          text: 'An API or a conversion webhook that is down fails every read of its kinds, and an old version of a CRD needs its controller upgraded. Past the limit of objects, set `namespaces` for the cluster, or raise `reconciliationHealth.maxObjectsPerCluster`. This shows which APIs are down:',
          snippet: 'kubectl get apiservices',
        },
      ],
    },
    behind.length > 0 && {
      code: 'read.catching-up',
      level: 'unchecked',
      summary: `The credential may read ${listed(
        behind.map(({ kind }) => code(kind)),
      )}, but the scan has not yet.`,
      fix: [{ text: 'It tries again by itself. Check again in a minute.' }],
    },
  ];
  return { gaps, kinds: left.map(({ kind }) => kind) };
}

function absentNamespacesGap({ facts, reader }: Reading): GapDraft | false {
  const { namespaces: given = [], readerSource } = facts;
  const absent = given.filter(
    name => reader.namespaces?.includes(name) === false,
  );
  return (
    absent.length > 0 && {
      code: 'read.no-such-namespace',
      // One of several may be a preview that comes and goes.
      level: absent.length === given.length ? 'fault' : 'note',
      summary: `The cluster has no namespace ${listed(
        absent.map(code),
        'or',
      )}.`,
      fix: [
        {
          text:
            readerSource.type === 'command-line'
              ? 'Correct `--namespace`.'
              : 'Correct the cluster’s `namespaces` under `reconciliationHealth.clusters`.',
        },
      ],
    }
  );
}

export function unreviewedGap(
  gapCode: GapDraft['code'],
  { message }: RequestFailure,
): GapDraft {
  return {
    code: gapCode,
    level: 'unchecked',
    summary: 'The cluster did not say what the credential may do.',
    details: [message],
    fix: [
      {
        text: 'Check again. Kubernetes lets every account ask about itself, so if this stays, let a gateway before the cluster pass on POST requests to `authorization.k8s.io`. With the same credential, this should list its rights:',
        snippet: 'kubectl auth can-i --list',
      },
    ],
  };
}

export function judgeReading(
  facts: ClusterFacts,
  reader: ReaderContact | undefined,
): ReadingCheck {
  if (!reader) return toCheck('Not checked.', [], 'unchecked');
  const { review, served } = reader;
  if ('failure' in review)
    return toCheck('Not checked.', [
      unreviewedGap('read.not-checked', review.failure),
    ]);

  const reading = { facts, reader };
  const { namespaces } = facts;
  const lacks = review.lacks.filter(
    ({ need, grantedIn }) =>
      !namespaces ||
      need.scope === 'cluster' ||
      (need.scope === 'namespace' &&
        namespaces.some(name => !grantedIn.includes(name))),
  );
  const required = lacks.filter(isRequired);
  const needs = required.map(({ need }) => need);
  const failed = failedGaps(facts, needs);
  const unread = [...unique(needs.map(resourceNameOf)), ...failed.kinds];
  const where = namespaces
    ? `in ${listed(namespaces.map(code))}`
    : 'in the whole cluster';
  const check = toCheck(
    `Of the ${served} kinds that a scan looks for and the cluster has, ${
      unread.length === 0 ? 'all can' : `${unread.length} cannot`
    } be read ${where}.`,
    [
      required.length > 0 && forbiddenGap(reading, required),
      ...failed.gaps,
      absentNamespacesGap(reading),
      ...optionalGaps(reading, lacks),
    ],
  );
  return { ...check, unread };
}
