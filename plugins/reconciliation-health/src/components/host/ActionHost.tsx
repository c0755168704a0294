import {
  type Entity,
  getCompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import Dialog from '@material-ui/core/Dialog';
import { makeStyles } from '@material-ui/core/styles';
import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import type { ActionRequest } from '../../actions/ActionRequest';
import {
  type Actions,
  ActionsContext,
  type Inspection,
} from '../../actions/ActionsContext';
import { useRetainedDataLink } from '../../routing/useRetainedDataLink';
import { DIALOG_TITLE_ID } from '../actions/DialogFrame';
import { OperationView } from '../operations/OperationView';
import { PlanView } from '../plan/PlanView';
import { ObjectView } from '../runtime/ObjectView';
import { SilenceView } from '../silences/SilenceView';

const OPERATION_PARAMETER = 'operation';

const useStyles = makeStyles({
  page: { outline: 'none' },
  // From the top, so that the title stays put while the content grows.
  container: { alignItems: 'flex-start' },
  paper: { maxWidth: 760, borderRadius: 8 },
});

/** Holds the one dialog in which its children's actions are planned, confirmed and followed. */
export function ActionHost(props: { entity?: Entity; children: ReactNode }) {
  const { entity, children } = props;
  const navigate = useNavigate();
  const retainedDataLink = useRetainedDataLink();
  const { page, ...dialogClasses } = useStyles();
  const [query, setQuery] = useSearchParams();
  const operationId = query.get(OPERATION_PARAMETER);
  // A plan lies over the operation that it was opened from, if any, until the address names another.
  const [planning, setPlanning] = useState<{
    request: ActionRequest;
    over: string | null;
  }>();
  const request = planning?.over === operationId ? planning.request : undefined;
  const [silencing, setSilencing] = useState<EntityFinding>();
  const [inspecting, setInspecting] = useState<Inspection>();
  const view =
    (request && <PlanView request={request} />) ||
    (operationId && <OperationView key={operationId} id={operationId} />) ||
    (silencing && <SilenceView finding={silencing} />) ||
    (inspecting && <ObjectView {...inspecting} />);
  const isOpen = Boolean(view);
  const pageRef = useFocusFallback(isOpen);

  // The address changes later than state does, and the dialog must not close in between.
  useEffect(() => {
    if (!operationId) return;
    setPlanning(undefined);
    setInspecting(undefined);
  }, [operationId]);

  const setOperation = (id?: string) => {
    const next = new URLSearchParams(query);
    if (id) next.set(OPERATION_PARAMETER, id);
    else next.delete(OPERATION_PARAMETER);
    setQuery(next, { replace: true });
  };
  const showOperation = (id: string) =>
    id === operationId ? setPlanning(undefined) : setOperation(id);
  const actions: Actions = {
    entity: entity && getCompoundEntityRef(entity),
    entityRef: entity && stringifyEntityRef(entity),
    plan(next) {
      setPlanning({ request: next, over: operationId });
      // Coming back to it must not read the cluster again unasked.
      setInspecting(now => now && { ...now, reads: undefined });
    },
    showOperation,
    showOperationElsewhere: id =>
      retainedDataLink
        ? navigate(
            `${retainedDataLink}?${new URLSearchParams({
              [OPERATION_PARAMETER]: id,
            })}`,
            { replace: true },
          )
        : showOperation(id),
    silence: setSilencing,
    inspect: setInspecting,
    close() {
      if (request) setPlanning(undefined);
      else if (operationId) setOperation();
      else {
        setSilencing(undefined);
        setInspecting(undefined);
      }
    },
  };

  return (
    <ActionsContext.Provider value={actions}>
      <div ref={pageRef} tabIndex={-1} className={page}>
        {children}
      </div>
      {isOpen && (
        <Dialog
          open
          fullWidth
          maxWidth={false}
          classes={dialogClasses}
          aria-labelledby={DIALOG_TITLE_ID}
          PaperProps={{ 'aria-modal': true }}
          // The second half of a double click on an action lands on the backdrop.
          onClose={(_, reason) => reason !== 'backdropClick' && actions.close()}
        >
          {view}
        </Dialog>
      )}
    </ActionsContext.Provider>
  );
}

/** A dialog gives focus back to its button, but an action that worked often removes that button. */
function useFocusFallback(isOpen: boolean) {
  const fallback = useRef<HTMLDivElement>(null);
  const wasOpen = useRef(false);
  useEffect(() => {
    if (
      wasOpen.current &&
      !isOpen &&
      document.activeElement === document.body
    ) {
      fallback.current?.focus({ preventScroll: true });
    }
    wasOpen.current = isOpen;
  }, [isOpen]);
  return fallback;
}
