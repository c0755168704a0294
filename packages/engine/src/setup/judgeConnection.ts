import { code } from '../model/util/wording';
import type { ClusterFacts } from './Examination';
import { type GapDraft, toCheck } from './gaps';
import type { ConnectionCheck } from './Setup';
import { unreachedGap } from './unreachedGap';

/** A piece of app-config.yaml with one cluster, under these keys of `reconciliationHealth`. */
export function clusterConfig(
  keys: readonly string[],
  name: string,
  settings: readonly string[],
): string {
  const path = ['reconciliationHealth', ...keys];
  const margin = '  '.repeat(path.length);
  return [
    ...path.map((key, depth) => `${'  '.repeat(depth)}${key}:`),
    `${margin}- name: ${JSON.stringify(name)}`,
    ...settings.map(line => `${margin}  ${line}`),
  ].join('\n');
}

export function credentialSettings(variable: string): string[] {
  return [
    'url: ${CLUSTER_URL}',
    'caData: ${CLUSTER_CA_DATA}',
    `token: \${${variable}}`,
  ];
}

export const notListedGap: GapDraft = {
  code: 'clusters.not-listed',
  level: 'unchecked',
  summary: 'The Kubernetes plugin has not listed its clusters yet.',
  fix: [
    {
      text: 'It is asked again every minute. If this stays, the backend’s log says why, after “The Kubernetes plugin did not list its clusters”.',
    },
  ],
};

function obstacleGap(
  name: string,
  { type, reason }: NonNullable<ClusterFacts['obstacle']>,
): GapDraft {
  const connect = clusterConfig(
    ['clusters'],
    name,
    credentialSettings('READER_TOKEN'),
  );
  const exclude = clusterConfig(['clusters'], name, ['exclude: true']);
  const details = reason ? [reason] : [];
  const giveCredential = [
    {
      text: 'Install the chart there, and give Backstage the token of its `reader` account:',
      snippet: connect,
    },
    { text: 'Or leave the cluster out:', snippet: exclude },
  ];
  switch (type) {
    case 'user-only':
      return {
        code: 'cluster.user-only',
        level: 'fault',
        summary:
          'The Kubernetes plugin reaches it only as a signed-in user, and a scan runs without one. No entity that it could hold is called healthy.',
        fix: giveCredential,
      };
    case 'unscannable':
      return {
        code: 'cluster.unscannable',
        level: 'fault',
        summary: 'It cannot be scanned through the Kubernetes plugin.',
        details,
        fix: giveCredential,
      };
    case 'missing':
      return {
        code: 'cluster.missing',
        level: 'fault',
        summary:
          'The Kubernetes plugin no longer lists it, and it is not known to be gone.',
        details,
        fix: [
          {
            text: 'If it still exists, look in the backend’s log for an error of the locator in `kubernetes.clusterLocatorMethods` that finds it.',
          },
          { text: 'If it is gone for good, say so:', snippet: exclude },
        ],
      };
    case 'not-scanned':
      return {
        code: 'cluster.not-scanned',
        level: 'fault',
        summary:
          'It has a credential for actions, but no cluster of this name is scanned.',
        fix: [
          {
            text: 'Correct the name under `reconciliationHealth.actions.clusters`, or have the cluster scanned:',
            snippet: connect,
          },
        ],
      };
    default:
      return notListedGap;
  }
}

/** For a cluster that answers now. */
function scanGap({ scan }: ClusterFacts): GapDraft | undefined {
  if (!scan?.isStale) return undefined;
  const details = scan.error ? [scan.error] : [];
  const readLog = {
    text: 'The scanner tries again by itself. If this stays, look in the backend’s log for “Cannot scan the cluster” and “Could not store the scan”. A cluster that is too large to read in time needs `namespaces` under `reconciliationHealth.clusters`.',
  };
  if (scan.observedAt)
    return {
      code: 'scan.stale',
      level: 'fault',
      summary: `The cluster answers, but its scan is stale. It was last read at ${scan.observedAt}.`,
      details,
      fix: [readLog],
    };
  return {
    code: 'scan.never',
    level: scan.error ? 'fault' : 'unchecked',
    summary: 'The cluster answers, but no scan of it has finished yet.',
    details,
    fix: [readLog],
  };
}

export function judgeConnection(facts: ClusterFacts): ConnectionCheck {
  const { name, obstacle, reader, readerSource: source } = facts;
  const unreached = (summary: string, gap?: GapDraft) => ({
    ...toCheck(summary, [gap], 'unchecked'),
    reached: false,
  });
  if (obstacle || !reader)
    return unreached('Not read.', obstacle && obstacleGap(name, obstacle));
  const through =
    source.type === 'kubernetes-plugin' ? ' through the Kubernetes plugin' : '';
  if ('failure' in reader)
    return unreached(
      `Not reached${through}.`,
      unreachedGap(reader.failure, { source, account: 'reader' }),
    );
  const { user } = reader;
  return {
    ...toCheck(`Reached${through}${user ? ` as ${code(user)}` : ''}.`, [
      scanGap(facts),
    ]),
    reached: true,
    user,
  };
}
