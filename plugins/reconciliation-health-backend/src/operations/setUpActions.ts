import type { Routes } from '../access/Routes';
import { ApprovalDesk } from './approval/ApprovalDesk';
import { RequestRecorder } from './approval/RequestRecorder';
import { OperationRunner } from './executor/OperationRunner';
import type { PluginContext } from '../health/PluginContext';
import { PlanChecks } from './planning/PlanChecks';
import { RetainedDataDesk } from './reading/RetainedDataDesk';
import { Unregistrar } from './planning/Unregistrar';
import { ActionAccess } from '../access/ActionAccess';
import type { ActionClusters } from '../clusters/ActionClusters';
import type { ReadOnlyClusters } from '../clusters/ReadOnlyClusters';
import { addActionRoutes } from './addActionRoutes';
import { Admission } from './planning/Admission';
import { Confirmer } from './planning/Confirmer';
import { OperationDesk } from './reading/OperationDesk';
import { Planner } from './planning/Planner';

/** Adds the routes of plans and operations, and gives what makes plans and what carries them out. */
export function setUpActions(
  routes: Routes,
  services: PluginContext & {
    actionClusters: ActionClusters;
    planChecks: PlanChecks;
    readOnlyClusters: ReadOnlyClusters;
  },
): { approvals: ApprovalDesk; planner: Planner; runner: OperationRunner } {
  const access = new ActionAccess(services);
  const unregistrar = new Unregistrar(services);
  const context = {
    ...services,
    access,

    admission: new Admission({ ...services, access, unregistrar }),
  };
  const planner = new Planner(context);
  const runner = new OperationRunner(context);
  const approvals = new ApprovalDesk({
    ...context,
    planner,
    recorder: new RequestRecorder(context),
  });
  addActionRoutes(routes, {
    ...context,
    approvals,
    planner,
    confirmer: new Confirmer({ ...context, planner }),
    desk: new OperationDesk(context),
    retainedData: new RetainedDataDesk(context),
    onOperationChange: () => runner.wake(),
  });
  return { approvals, planner, runner };
}
