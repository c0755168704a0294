import { createContext, useContext } from 'react';
import type { ActionRequest } from './ActionRequest';

export interface Actions {
  /** Opens the dialog on a new plan. */
  plan(request: ActionRequest): void;
  /** Opens the dialog on an operation, and puts it in the page's address. */
  showOperation(id: string): void;
  close(): void;
}

export const ActionsContext = createContext<Actions | undefined>(undefined);

export function useActions(): Actions {
  const actions = useContext(ActionsContext);
  if (!actions) throw new Error('useActions needs an ActionHost around it');
  return actions;
}
