import type { KubeObject } from 'reconciliation-health-lab';
import { apiPath, type Recording } from './Recording';

export type Answer = { status: number; body: object } | 'idle-watch';

const resourcePath =
  /^(?<base>\/api\/v1|\/apis\/[^/]+\/[^/]+)(?:\/namespaces\/(?<namespace>[^/]+)(?=\/))?(?:\/(?<plural>[^/]+)(?:\/(?<name>[^/]+))?)?$/;

/** What an API server would say that holds the recorded objects and never changes. */
export function answerRequest(
  { resources, objects }: Recording,
  method: string | undefined,
  url: URL,
): Answer {
  if (method !== 'GET')
    return failure(405, 'MethodNotAllowed', 'A recorded snapshot is read-only');
  const path = url.pathname.replace(/\/$/, '');
  if (path === '/api') return ok({ kind: 'APIVersions', versions: ['v1'] });
  if (path === '/apis')
    return ok({
      kind: 'APIGroupList',
      apiVersion: 'v1',
      groups: groupsOf(resources),
    });

  const notFound = failure(
    404,
    'NotFound',
    'This is not in the recorded snapshot',
  );
  const { base, namespace, plural, name } =
    resourcePath.exec(path)?.groups ?? {};
  const served = resources.filter(
    ({ groupVersion }) => apiPath(groupVersion) === base,
  );
  if (served.length === 0) return notFound;
  if (!plural) {
    return ok({
      kind: 'APIResourceList',
      groupVersion: served[0].groupVersion,
      resources: served.map(({ groupVersion, forbidden, ...resource }) => ({
        ...resource,
        verbs: ['get', 'list', 'watch'],
      })),
    });
  }

  const resource = served.find(candidate => candidate.name === plural);
  if (!resource) return notFound;
  if (resource.forbidden)
    return failure(403, 'Forbidden', `The snapshot leaves out ${plural}`);
  if (['1', 'true'].includes(url.searchParams.get('watch') ?? ''))
    return 'idle-watch';

  const { groupVersion: apiVersion, kind } = resource;
  const items = objects.filter(
    object =>
      object.kind === kind &&
      object.apiVersion === apiVersion &&
      (!namespace || object.metadata.namespace === namespace) &&
      (!name || object.metadata.name === name) &&
      matches(
        url.searchParams.get('labelSelector'),
        key => object.metadata.labels?.[key],
      ) &&
      matches(url.searchParams.get('fieldSelector'), key =>
        fieldOf(object, key),
      ),
  );
  if (name) return items[0] ? ok(items[0]) : notFound;
  return ok({
    apiVersion,
    kind: `${kind}List`,
    metadata: { resourceVersion: '1' },
    items,
  });
}

function groupsOf(resources: Recording['resources']): object[] {
  const versions = [
    ...new Set(resources.map(({ groupVersion }) => groupVersion)),
  ]
    .filter(groupVersion => groupVersion !== 'v1')
    .map(groupVersion => ({
      groupVersion,
      version: groupVersion.split('/')[1],
    }));
  return [
    ...Map.groupBy(versions, ({ groupVersion }) => groupVersion.split('/')[0]),
  ].map(([name, ofGroup]) => ({
    name,
    versions: ofGroup,
    preferredVersion: ofGroup[0],
  }));
}

/** Understands equality and inequality, which is all that the example app asks for. */
function matches(
  selector: string | null,
  valueOf: (key: string) => unknown,
): boolean {
  return (selector ? selector.split(',') : []).every(term => {
    const [key, operator, value] = term.split(/(!=|==?)/);
    return (valueOf(key) === value) !== (operator === '!=');
  });
}

function fieldOf(object: KubeObject, path: string): unknown {
  return path
    .split('.')
    .reduce<unknown>(
      (value, key) => (value as Record<string, unknown> | undefined)?.[key],
      object,
    );
}

function ok(body: object): Answer {
  return { status: 200, body };
}

function failure(code: number, reason: string, message: string): Answer {
  return {
    status: code,
    body: {
      kind: 'Status',
      apiVersion: 'v1',
      status: 'Failure',
      reason,
      message,
      code,
    },
  };
}
