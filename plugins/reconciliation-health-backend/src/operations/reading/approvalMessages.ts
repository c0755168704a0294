import { titleOf } from 'backstage-plugin-reconciliation-health-common';
import { ViewFilter } from '../../access/ViewFilter';
import { derive, Visible } from '../../access/Visible';
import { Settings } from '../../config/Settings';
import { Message } from '../../notifications/Message';
import { linkTo } from '../../notifications/linkTo';
import { hash } from '../../util/hash';
import { Heading } from '../store/StoredOperation';

/** Without listed approvers, the owners that the cluster names. Where it names none, only an admin could act. */
function recipientsOf(
  { approval, consentedTo }: Heading,
  admins: string[],
): string[] {
  const couldAct = consentedTo.length > 0 ? consentedTo.flat() : admins;
  return approval?.needs.flatMap(({ approvers = couldAct }) => approvers) ?? [];
}

/** Tells those who can decide of a new request. The link leads to a page that needs no access to the entity. */
export function approverMessages(
  heading: Heading,
  { admins, notifications }: Pick<Settings, 'admins' | 'notifications'>,
): Visible<Message[]> {
  const { id, approval, reason, startedBy } = heading;
  const owners = notifications.enabled ? recipientsOf(heading, admins) : [];
  return derive(ViewFilter.byOwner([{ owners }]), groups =>
    groups.map(
      ([recipient]): Message => ({
        id: `${id}/asked/${hash(recipient).slice(0, 16)}`,
        recipient,
        except: /^user:/i.test(startedBy) ? startedBy : undefined,
        topic: 'operations',
        title: `Approval needed: ${titleOf(heading)}`,
        description: `${startedBy} asks for it in ${approval?.needs
          .map(({ environment }) => environment)
          .join(' and ')}.${reason ? ` Their reason: ${reason}` : ''}`,
        link: linkTo(notifications, undefined, {
          view: 'approvals',
          operation: approval?.operationIds.join(',') ?? id,
        }),
        severity: 'warning',
      }),
    ),
  );
}
