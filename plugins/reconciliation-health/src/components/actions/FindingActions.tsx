import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { actionWording, gentlestFirst } from '../../actions/actionWording';
import { useUnavailability } from '../../actions/useUnavailability';
import { refId } from '../common/refId';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { ActionButton } from './ActionButton';

export function FindingActions({
  finding,
  entityRef,
  children,
}: {
  finding: Pick<EntityFinding, 'cluster' | 'actions'>;
  entityRef?: string;
  /** Further buttons, after those of the actions. */
  children?: ReactNode;
}) {
  const text = useTextStyles();
  const unavailabilityOf = useUnavailability();
  const requests = gentlestFirst(finding.actions).map(offer => ({
    entityRef,
    cluster: finding.cluster,
    ...offer,
  }));
  if (requests.length === 0 && !children) return null;

  const hasSeveralTargets =
    new Set(requests.map(({ target }) => refId(target))).size > 1;
  const reasons = new Set(
    requests.flatMap(request => {
      const why = unavailabilityOf(request);
      return why ? [`${why.reason} ${why.remedy}`] : [];
    }),
  );
  return (
    <div className={text.tightStack}>
      <div
        role="group"
        aria-label="Actions"
        className={text.row}
        style={{ gap: 8 }}
      >
        {requests.map(request => (
          <ActionButton
            key={`${request.action}/${refId(request.target)}`}
            request={request}
            label={
              hasSeveralTargets
                ? `${actionWording[request.action].label} ${
                    request.target.name
                  }`
                : undefined
            }
          />
        ))}
        {children}
      </div>
      {[...reasons].map(reason => (
        <p key={reason} className={text.muted}>
          <Sentence text={reason} />
        </p>
      ))}
    </div>
  );
}
