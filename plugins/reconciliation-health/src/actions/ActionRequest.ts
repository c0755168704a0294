import type {
  Action,
  Ref,
} from 'backstage-plugin-reconciliation-health-common';

export interface ActionRequest {
  cluster: string;
  action: Action;
  /** With its UID, so that a replacement under the same name is refused. */
  target?: Ref;
}
