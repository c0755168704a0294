import {
  type ClusterObject,
  type GroupKind,
  isRoutineEvent,
  slimForScan,
  slimObject,
} from 'reconciliation-health-engine';
import { messageOf, statusOf } from '../connection/failures';
import { pathSegment } from '../connection/pathSegment';

/** A kind as one cluster serves it. */
export interface ServedKind extends GroupKind {
  apiVersion: string;
  plural: string;
  namespaced: boolean;
  labelSelector?: string;
  /** Leaves the objects' bodies on the server. */
  metadataOnly?: boolean;
}

/** What one list or watch covers: a kind in one namespace, or across the cluster. */
export interface Collection extends ServedKind {
  namespace?: string;
  fieldSelector?: string;
  /** Also keeps what each object refers to. */
  isForPlan?: boolean;
}

export function apiPath(apiVersion: string): string {
  return apiVersion.includes('/')
    ? `/apis/${apiVersion}`
    : `/api/${apiVersion}`;
}

export function collectionPath(
  { apiVersion, namespace, plural, fieldSelector, labelSelector }: Collection,
  query: Record<string, string>,
): string {
  const scope =
    namespace === undefined
      ? ''
      : `/namespaces/${pathSegment(namespace, 'namespace')}`;
  const search = new URLSearchParams({
    ...query,
    ...(fieldSelector && { fieldSelector }),
    ...(labelSelector && { labelSelector }),
  });
  return `${apiPath(apiVersion)}${scope}/${plural}?${search}`;
}

export function headersFor(
  { group, metadataOnly }: Collection,
  verb: 'list' | 'watch',
): Record<string, string> {
  if (!metadataOnly) return {};
  const form = `PartialObjectMetadata${verb === 'list' ? 'List' : ''}`;
  // An aggregated API may know no such form. The core API does, so a Secret's data is never an acceptable answer.
  const fallback = group ? ',application/json' : '';
  return {
    Accept: `application/json;as=${form};g=meta.k8s.io;v=v1${fallback}`,
  };
}

/** One that is nested too deeply to be read, say, must not cost a scan its whole kind. A plan had better fail. */
function slimOrMark(raw: {
  apiVersion: string;
  kind: string;
  metadata?: unknown;
}): ClusterObject | undefined {
  try {
    return slimForScan(raw);
  } catch (error) {
    const { apiVersion, kind, metadata } = raw;
    const husk = slimForScan({ apiVersion, kind, metadata });
    return husk && { ...husk, unreadable: messageOf(error) };
  }
}

/** Slims an item of a list or a watch. Gives nothing for one that no rule needs. */
export function slimItem(
  item: object,
  { apiVersion, kind, isForPlan }: Collection,
): ClusterObject | undefined {
  // Items of a list carry neither field.
  const raw = { ...item, apiVersion, kind };
  const object = isForPlan ? slimObject(raw) : slimOrMark(raw);
  return object && isRoutineEvent(object) ? undefined : object;
}

export function describeFailure(
  error: unknown,
  verb: 'list' | 'watch',
  { group, plural, namespace }: Collection,
): string {
  const resource = group ? `${plural}.${group}` : plural;
  const scope = namespace ? `in namespace ${namespace}` : 'across the cluster';
  return statusOf(error) === 403
    ? `Not allowed to ${verb} ${resource} ${scope}.`
    : `Could not ${verb} ${resource} ${scope}. ${messageOf(error)}`;
}
