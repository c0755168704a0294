import {
  type ClusterObject,
  type GroupKind,
  isRoutineEvent,
  slimObject,
} from 'reconciliation-health-engine';
import { messageOf, statusOf } from '../connection/failures';
import { pathSegment } from '../connection/pathSegment';

/** A kind as one cluster serves it. */
export interface ServedKind extends GroupKind {
  apiVersion: string;
  plural: string;
  namespaced: boolean;
}

/** What one list or watch covers: a kind in one namespace, or across the cluster. */
export interface Collection extends ServedKind {
  namespace?: string;
  fieldSelector?: string;
  /** Leaves the objects' bodies on the server. */
  metadataOnly?: boolean;
}

export function apiPath(apiVersion: string): string {
  return apiVersion.includes('/')
    ? `/apis/${apiVersion}`
    : `/api/${apiVersion}`;
}

export function collectionPath(
  { apiVersion, namespace, plural, fieldSelector }: Collection,
  query: Record<string, string>,
): string {
  const scope =
    namespace === undefined
      ? ''
      : `/namespaces/${pathSegment(namespace, 'namespace')}`;
  const search = new URLSearchParams({
    ...query,
    ...(fieldSelector && { fieldSelector }),
  });
  return `${apiPath(apiVersion)}${scope}/${plural}?${search}`;
}

/** Slims an item of a list or a watch. Gives nothing for one that no rule needs. */
export function slimItem(
  item: object,
  { apiVersion, kind }: Collection,
): ClusterObject | undefined {
  // Items of a list carry neither field.
  const object = slimObject({ ...item, apiVersion, kind });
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
