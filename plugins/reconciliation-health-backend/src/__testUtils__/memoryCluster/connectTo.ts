import type {
  ClusterConnection,
  ClusterRequest,
  ClusterResponse,
} from 'backstage-plugin-reconciliation-health-node';
import { applyPatch, getValueByPointer } from 'fast-json-patch';
import { kinds } from './kinds';
import type { MemoryCluster } from './MemoryCluster';
import { copyOf, keyOf, timestamp } from './objects';

const PATH =
  /^\/(?:api\/v1|apis\/[^/]+\/[^/]+)(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?(\/log|\/eviction)?$/;
const verbs = ['get', 'list', 'create', 'patch', 'delete'];
const kindAt = (plural: string) =>
  kinds.find(one => one.plural === plural)?.kind;
const kindsOf = (apiVersion: string) =>
  kinds.filter(one => one.apiVersion === apiVersion);

const discovery = {
  '/api/v1': JSON.stringify({
    resources: kindsOf('v1').map(({ plural, kind, namespaced }) => ({
      name: plural,
      kind,
      namespaced,
      verbs,
    })),
  }),
  '/apis': JSON.stringify({
    kind: 'APIGroupDiscoveryList',
    items: [
      ...new Set(
        kinds.filter(({ group }) => group).map(({ apiVersion }) => apiVersion),
      ),
    ].map(apiVersion => ({
      metadata: { name: apiVersion.split('/')[0] },
      versions: [
        {
          version: apiVersion.split('/')[1],
          freshness: 'Current',
          resources: kindsOf(apiVersion).map(
            ({ plural, kind, namespaced }) => ({
              resource: plural,
              responseKind: { kind },
              scope: namespaced ? 'Namespaced' : 'Cluster',
              verbs,
            }),
          ),
        },
      ],
    })),
  }),
};

export function answer(status: number, content: unknown): ClusterResponse {
  const bytes = Buffer.from(
    typeof content === 'string' ? content : JSON.stringify(content),
  );
  return {
    status,
    headers: {},
    body: {
      async *[Symbol.asyncIterator]() {
        yield bytes;
      },
    },
  };
}

export const failure = (status: number, message: string, name?: string) =>
  answer(status, { kind: 'Status', message, details: { name } });

function list(
  objects: any[],
  query: URLSearchParams,
  { headers }: ClusterRequest,
) {
  const [label, value] = query.get('labelSelector')?.split('=') ?? [];
  const [field, wanted] = query.get('fieldSelector')?.split('=') ?? [];
  const items = objects
    .filter(object => !label || object.metadata.labels?.[label] === value)
    .filter(
      object =>
        !field ||
        getValueByPointer(object, `/${field.replace('.', '/')}`) === wanted,
    )
    .map(object =>
      headers?.Accept?.includes('PartialObjectMetadata')
        ? { metadata: object.metadata }
        : object,
    );
  return answer(200, { metadata: {}, items });
}

function create(cluster: MemoryCluster, object, isDryRun: boolean) {
  const { name, resourceVersion } = object.metadata;
  if (resourceVersion)
    return failure(
      400,
      'resourceVersion should not be set on objects to be created',
    );
  if (!cluster.admits(object))
    return failure(403, 'the namespace is missing or being terminated');
  if (cluster.get(keyOf(object))) return failure(409, 'already exists', name);
  return answer(
    201,
    isDryRun ? object : cluster.create(object, { status: undefined }),
  );
}

function patch(cluster: MemoryCluster, live, operations) {
  let next;
  try {
    // To the API server, a member that is missing equals null.
    const left = operations.filter(
      ({ op, path, value }) =>
        op !== 'test' ||
        value !== null ||
        getValueByPointer(live, path) !== undefined,
    );
    next = applyPatch(copyOf(live), left, true).newDocument;
  } catch {
    return failure(
      422,
      'the server rejected our request due to an error in our request',
    );
  }
  return answer(200, cluster.replace(live, next));
}

function remove(
  cluster: MemoryCluster,
  live,
  { preconditions = {}, propagationPolicy },
) {
  if (
    Object.entries(preconditions).some(
      ([field, value]) => live.metadata[field] !== value,
    )
  )
    return failure(409, 'Precondition failed', live.metadata.name);
  cluster.delete(live, propagationPolicy);
  return answer(200, live);
}

/** The object that a path names. */
export function keyAt(path: string): string {
  const [, namespace, plural, name] = PATH.exec(path) ?? [];
  return keyOf({ kind: kindAt(plural), namespace, name });
}

/** A request as RBAC sees it. Nothing for discovery. */
export function accessOf({ method = 'GET', path }: ClusterRequest) {
  const [, namespace, plural, name, part = ''] =
    PATH.exec(path.split('?')[0]) ?? [];
  const { group } = kinds.find(one => one.plural === plural) ?? {};
  const verb =
    { GET: name ? 'get' : 'list', POST: 'create' }[method] ??
    method.toLowerCase();
  return group === undefined
    ? undefined
    : { verb, group, resource: plural + part, namespace };
}

function serve(
  cluster: MemoryCluster,
  request: ClusterRequest,
): ClusterResponse {
  const [path, search] = request.path.split('?');
  if (discovery[path]) return answer(200, discovery[path]);
  const [, namespace, plural, name, part] = PATH.exec(path) ?? [];
  const kind = kindAt(plural);
  if (!kind)
    return failure(404, 'the server could not find the requested resource');

  const query = new URLSearchParams(search);
  const body = request.body && JSON.parse(request.body);
  if (request.method === 'POST' && !part)
    return create(cluster, body, query.has('dryRun'));
  if (!name) return list(cluster.list(kind, namespace), query, request);
  const live = cluster.get(keyOf({ kind, namespace, name }));
  if (!live) return failure(404, 'not found', name);
  if (request.method === 'PATCH') return patch(cluster, live, body);
  if (request.method === 'DELETE') return remove(cluster, live, body);
  if (part === '/eviction') return remove(cluster, live, body.deleteOptions);
  return answer(200, part ? `${timestamp()} ${name} has run\n` : live);
}

/** The Kubernetes API, as far as actions use it. The controllers see each write before the next request does. */
export function connectTo(cluster: MemoryCluster): ClusterConnection {
  return {
    async request(request) {
      const response = serve(cluster, request);
      cluster.settle();
      return response;
    },
    close() {},
  };
}
