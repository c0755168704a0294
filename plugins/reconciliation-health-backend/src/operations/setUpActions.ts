import type { Routes } from '../access/Routes';
import { OperationRunner } from './executor/OperationRunner';
import type { PluginContext } from '../health/PluginContext';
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
    readOnlyClusters: ReadOnlyClusters;
  },
): { planner: Planner; runner: OperationRunner } {
  const access = new ActionAccess(services);
  const unregistrar = new Unregistrar(services);
  const context = {
    ...services,
    access,

    admission: new Admission({ ...services, access, unregistrar }),
  };
  const planner = new Planner(context);
  const runner = new OperationRunner(context);
  addActionRoutes(routes, {
    ...context,
    planner,
    confirmer: new Confirmer({ ...context, planner }),
    desk: new OperationDesk(context),
    retainedData: new RetainedDataDesk(context),
    onOperationChange: () => runner.wake(),
  });
  return { planner, runner };
}
