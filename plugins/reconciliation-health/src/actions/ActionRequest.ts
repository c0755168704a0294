import type {
  Action,
  CreatePlanRequest,
  Ref,
  RetainedDataItem,
} from 'backstage-plugin-reconciliation-health-common';

export interface ActionRequest {
  cluster: string;
  action: Action;
  /** For a whole component: all the clusters that it is to be done in, as one job. `cluster` is the first. */
  clusters?: string[];
  /** What such a job can be narrowed to. */
  choices?: { clusters: string[]; namespaces: string[] };
  /** With its UID, so that a replacement under the same name is refused. */
  target?: Ref;
  /** The page's own entity, unless it is given. */
  entityRef?: string;
  options?: CreatePlanRequest['options'];
  /** What the list says of the target, where that is retained data. */
  data?: RetainedDataItem;
  /** The form for its options is shown again, filled in with them. */
  isEditing?: boolean;
}

export function clustersAsked({ cluster, clusters }: ActionRequest): string[] {
  return clusters ?? [cluster];
}
