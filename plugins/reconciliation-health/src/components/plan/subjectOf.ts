import {
  clustersOf,
  isDataAction,
  OpenPlan,
  partOf,
} from 'backstage-plugin-reconciliation-health-common';
import { ActionRequest, clustersAsked } from '../../actions/ActionRequest';
import { DialogHeading } from '../actions/DialogFrame';

/** What the dialog's heading says of a request: its part, its data's origin, and all the clusters that its plans work in. */
export function subjectOf(
  request: ActionRequest,
  plans: readonly OpenPlan[],
): DialogHeading['subject'] {
  const [cluster, ...otherClusters] = new Set(
    plans.length > 0 ? plans.flatMap(clustersOf) : clustersAsked(request),
  );
  return {
    ...request,
    cluster,
    otherClusters,
    part: partOf(request.options),
    origin: isDataAction(request.action)
      ? plans[0]?.volumes[0]?.origin
      : undefined,
  };
}
