import type { CompoundEntityRef } from '@backstage/catalog-model';
import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import type { EntityObject } from 'backstage-plugin-reconciliation-health-common';
import { createContext, useContext } from 'react';
import type { ActionRequest } from './ActionRequest';

export interface Inspection {
  /** The one under which the entity's objects list it. */
  cluster: string;
  object: EntityObject;
  /** What to read from the cluster at once. */
  reads?: 'logs' | 'events';
}

export interface Actions {
  /** The page's entity, if it has one. */
  entity?: CompoundEntityRef;
  entityRef?: string;
  /** Opens the dialog on a new plan. */
  plan(request: ActionRequest): void;
  /** Opens the dialog on an operation, and puts it in the page's address. Commas join the ids of one job. */
  showOperation(id: string): void;
  /** Opens an operation on a page that needs no entity, if the app has one. */
  showOperationElsewhere(id: string): void;
  /** Opens the dialog on a finding's silence. */
  silence(finding: EntityFinding): void;
  /** Opens the dialog on one of the entity's objects. */
  inspect(inspection: Inspection): void;
  close(): void;
}

export const ActionsContext = createContext<Actions | undefined>(undefined);

export function useActions(): Actions {
  const actions = useContext(ActionsContext);
  if (!actions) throw new Error('useActions needs an ActionHost around it');
  return actions;
}
