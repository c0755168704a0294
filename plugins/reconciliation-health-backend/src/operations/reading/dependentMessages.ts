import {
  nameOfPart,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { formatDays } from 'reconciliation-health-engine';
import { ViewFilter } from '../../access/ViewFilter';
import { derive, Visible } from '../../access/Visible';
import { NotificationSettings } from '../../config/Settings';
import { Message } from '../../notifications/Message';
import { linkTo } from '../../notifications/linkTo';
import { hash } from '../../util/hash';
import { Conclusion, StoredOperation } from '../store/StoredOperation';

function newsOf(
  { mandate }: StoredOperation,
  ending: Conclusion | undefined,
): { key: string; state: string; advice: string } {
  if (ending?.state === 'succeeded')
    return {
      key: 'end',
      state: 'is deleted',
      advice: 'Remove what still refers to it.',
    };
  if (ending)
    return {
      key: 'end',
      state: 'was not decommissioned after all',
      advice: 'The operation stopped before it was finished.',
    };
  const seconds = mandate.plan.trial?.seconds;
  return {
    key: 'start',
    state: seconds ? 'is being switched off' : 'is being decommissioned',
    advice: seconds
      ? `It is removed after a trial of ${formatDays(
          seconds,
        )}. Until then it can be restored, so speak up if you need it.`
      : 'Speak up now if you need it.',
  };
}

/** What the owners of live dependents have to hear: when the decommission starts, and how it ends. */
export function dependentMessages(
  operation: StoredOperation,
  settings: NotificationSettings,
  ending?: Conclusion,
): Visible<Message[]> {
  const { heading, mandate } = operation;
  const live = settings.enabled
    ? mandate.dependents?.items.filter(({ isLive }) => isLive) ?? []
    : [];
  return derive(ViewFilter.byOwner(live), groups =>
    groups.map(([owner, own]): Message => {
      const { key, state, advice } = newsOf(operation, ending);
      const part = nameOfPart(heading.part);
      return {
        id: `${heading.id}/dependent/${key}/${hash(owner).slice(0, 16)}`,
        recipient: owner,
        topic: 'operations',
        title: `${shortRef(
          heading.entityRef ?? '',
        )}, which you depend on, ${state}${
          part && ` in ${part.replaceAll('`', '')}`
        }`,
        description: [
          `${heading.startedBy} asked for it, in cluster ${heading.cluster}${
            part && `, ${part}`
          }.`,
          advice,
          ...own.flatMap(({ name, evidence }) => [`${name}:`, ...evidence]),
        ].join(' '),
        link: linkTo(
          settings,
          own.find(({ entityRef }) => entityRef)?.entityRef,
          {},
        ),
        severity: ending ? 'info' : 'warning',
      };
    }),
  );
}
