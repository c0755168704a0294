import type {
  Action,
  CreatePlanRequest,
  Ref,
  RetainedDataItem,
} from 'backstage-plugin-reconciliation-health-common';

export interface ActionRequest {
  cluster: string;
  action: Action;
  /** With its UID, so that a replacement under the same name is refused. */
  target?: Ref;
  /** The page's own entity, unless it is given. */
  entityRef?: string;
  options?: CreatePlanRequest['options'];
  /** What the list says of the target, where that is retained data. */
  data?: RetainedDataItem;
}
