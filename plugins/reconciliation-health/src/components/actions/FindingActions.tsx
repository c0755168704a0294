import {
  actionDefinitions,
  allActions,
  type EntityFinding,
  isDataAction,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { refId } from '../common/refId';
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

  // A newer backend may offer what this version does not know.
  const requests = finding.actions
    .filter(({ action }) => allActions.includes(action))
    .map(({ action, target: { cluster = finding.cluster, ...target } }) => ({
      entityRef: isDataAction(action) ? undefined : entityRef,
      action,
      ...(takesWholeEntity(action)
        ? { cluster: finding.cluster, target: undefined }
        : { cluster, target }),
    }));
  if (requests.length === 0 && !children) return null;

  const hasSeveralTargets =
    new Set(finding.actions.map(({ target }) => refId(target))).size > 1;
  return (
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
  );
}
