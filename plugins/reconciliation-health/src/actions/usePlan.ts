import { useApi } from '@backstage/core-plugin-api';
import {
  isDataAction,
  type OpenPlan,
  PlanChangedError,
  type StartOperationRequest,
} from 'backstage-plugin-reconciliation-health-common';
import { useEffect, useReducer, useRef, useState } from 'react';
import useMountedState from 'react-use/esm/useMountedState';
import { reconciliationHealthApiRef } from '../api/reconciliationHealthApiRef';
import type { ActionRequest } from './ActionRequest';
import { clustersAsked } from './ActionRequest';
import { useActions } from './ActionsContext';
import { planJob, startJob } from './planJob';
import { type Problem, problemOf } from './problemOf';
import { idOfJob } from './useJob';
import { useOperations } from './useOperations';

export type Consent = Omit<StartOperationRequest, 'planId'>;

/** With neither plans nor a problem, planning is under way. */
interface PlanState {
  /** One for each cluster. */
  plans?: OpenPlan[];
  /** The plan that the user confirmed, where the backend answered with another. */
  replaced?: OpenPlan;
  problem?: Problem;
  starting?: boolean;
}

/** The longest delay that `setTimeout` keeps. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Takes a request from planning to a started operation. */
export function usePlan(request: ActionRequest) {
  const api = useApi(reconciliationHealthApiRef);
  const actions = useActions();
  const entityRef = isDataAction(request.action)
    ? undefined
    : request.entityRef ?? actions.entityRef;
  const operations = useOperations();
  const isMounted = useMountedState();
  const [state, setState] = useState<PlanState>({});
  const [attempt, planAgain] = useReducer((count: number) => count + 1, 0);
  // State would be too late for a second click in the same frame.
  const isStarting = useRef(false);
  const { plans } = state;

  useEffect(() => {
    let isCurrent = true;
    setState({});
    const { action, target, options } = request;
    planJob(api, clustersAsked(request), {
      entityRef,
      action,
      target,
      options,
    }).then(
      made => isCurrent && setState({ plans: made }),
      error => isCurrent && setState({ problem: problemOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [api, entityRef, request, attempt]);

  useEffect(() => {
    const left = plans
      ? Math.min(...plans.map(({ expiresAt }) => Date.parse(expiresAt))) -
        Date.now()
      : 0;
    // A plan that arrives expired means that this clock is wrong. The backend decides then.
    if (!(left > 0 && left <= MAX_DELAY_MS)) return undefined;
    const timer = setTimeout(
      () =>
        setState(now =>
          now.starting ? now : { ...now, problem: { type: 'expired' } },
        ),
      left,
    );
    return () => clearTimeout(timer);
  }, [plans]);

  async function start(consent: Consent) {
    if (!plans || isStarting.current) return;
    isStarting.current = true;
    setState({ ...state, problem: undefined, starting: true });
    try {
      const id = idOfJob(await startJob(api, plans, consent));
      // The entity's page would end in a 404 once the entity is unregistered.
      const show = request.options?.unregister
        ? actions.showOperationElsewhere
        : actions.showOperation;
      if (isMounted()) show(id);
    } catch (error) {
      isStarting.current = false;
      if (error instanceof PlanChangedError && plans.length === 1)
        setState({ plans: [error.plan], replaced: plans[0] });
      // The plans of a job that was called off are used up.
      else
        setState({
          ...(plans.length === 1 && state),
          problem: problemOf(error),
        });
    }
    // Even after an error: it may be only the answer that was lost.
    operations.refresh();
  }

  return { ...state, start, planAgain };
}
