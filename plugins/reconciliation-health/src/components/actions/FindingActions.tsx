import {
  actionDefinitions,
  type EntityFinding,
  isDataAction,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { gentlestFirst } from '../../actions/gentlestFirst';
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
  const requests = gentlestFirst(finding.actions).map(
    ({ action, target: { cluster = finding.cluster, ...target } }) => ({
      entityRef: isDataAction(action) ? undefined : entityRef,
      action,
      ...(takesWholeEntity(action)
        ? { cluster: finding.cluster, target: undefined }
        : { cluster, target }),
    }),
  );
  if (requests.length === 0 && !children) return null;

  const hasSeveralTargets =
    new Set(finding.actions.map(({ target }) => refId(target))).size > 1;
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
            key={`${request.action}/${
              request.target && refId(request.target, request.cluster)
            }`}
            request={request}
            label={
              hasSeveralTargets && request.target
                ? `${actionDefinitions[request.action].wording.label} ${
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
