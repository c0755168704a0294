import { isRecord } from '../../fields/readers';

type Raw = Record<string, unknown>;

/** The name under which a sync that we ask for carries its token. */
export const SYNC_REQUEST = 'reconciliation-health/request';

function at(value: unknown, ...path: string[]): Raw {
  const found = path.reduce(
    (parent, key) => (isRecord(parent) ? parent[key] : undefined),
    value,
  );
  return isRecord(found) ? found : {};
}

/** Argo CD leaves empty fields out in one place and writes them in another. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null)
    return value ? JSON.stringify(value) : '';
  const fields = Object.entries(value)
    .map(([key, field]) => [key, canonical(field)])
    .filter(([, text]) => text)
    .sort();
  return fields.length > 0 ? `{${fields.join(';')}}` : '';
}

function sourcesIn({ source, sources }: Raw): string {
  return canonical(sources) || canonical(source);
}

function revisionsIn({ revision, revisions }: Raw): string {
  return canonical(revisions) || canonical(revision);
}

/** Adds to a raw Application what only a comparison of whole sources tells. They can hold Helm values, so they are not kept. */
export function withSyncFacts(raw: Raw): Raw {
  const status = at(raw, 'status');
  const sync = at(status, 'sync');
  const operationState = at(status, 'operationState');
  const result = at(operationState, 'syncResult');
  const compared = sourcesIn(at(sync, 'comparedTo'));
  const operation = at(operationState, 'operation');
  const { resources, dryRun, autoHealAttemptsCount } = at(operation, 'sync');
  // Self-healing picks resources too, but only after a sync of them all.
  const wasPartial =
    dryRun || (canonical(resources) && !at(operation, 'initiatedBy').automated);
  return {
    ...raw,
    status: {
      ...status,
      sync: status.sync && {
        ...sync,
        isOfLastSync: revisionsIn(result)
          ? !wasPartial &&
            revisionsIn(result) === revisionsIn(sync) &&
            sourcesIn(result) === compared
          : undefined,
        isOfEarlierSource: compared
          ? compared !== sourcesIn(at(raw, 'spec'))
          : undefined,
      },
      operationState: status.operationState && {
        ...operationState,
        selfHeals: autoHealAttemptsCount,
        request: [operation.info]
          .flat()
          .filter(isRecord)
          .find(({ name }) => name === SYNC_REQUEST)?.value,
      },
    },
  };
}
