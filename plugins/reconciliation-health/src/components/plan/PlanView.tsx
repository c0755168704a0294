import { actionDefinitions } from 'backstage-plugin-reconciliation-health-common';
import type { ActionRequest } from '../../actions/ActionRequest';
import { useUnavailability } from '../../actions/useUnavailability';
import { UnavailableView } from '../actions/UnavailableView';
import { PlanReview } from './PlanReview';
import { ReattachForm } from './ReattachForm';

export function PlanView({ request }: { request: ActionRequest }) {
  const unavailable = useUnavailability()(request);
  if (unavailable)
    return <UnavailableView subject={request} unavailable={unavailable} />;
  return actionDefinitions[request.action].options?.includes('namespace') &&
    (!request.options || request.isEditing) ? (
    <ReattachForm request={request} />
  ) : (
    // A plan for the options of a moment ago must never show under the new ones.
    <PlanReview
      key={JSON.stringify([request.options, request.clusters])}
      request={request}
    />
  );
}
