import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Part } from '../common/Part';
import { refId } from '../common/refId';
import type { Status } from '../common/Status';
import { memberStates } from './memberStates';
import { ObjectRow } from '../plan/ObjectRow';

/** Nothing is waiting for an operation that has ended. */
const LEFT: Status = { look: 'skipped', label: 'Not removed' };

export function MemberList({ members = [], removes, state }: Operation) {
  if (members.length === 0) return null;
  const groups = Object.entries(memberStates)
    .map(([name, status]) => ({
      status: name === 'waiting' && state !== 'running' ? LEFT : status,
      own: members.filter(member => member.state === name),
    }))
    .filter(({ own }) => own.length > 0);
  const unlisted = removes.length - members.length;
  return (
    <Part title="Members">
      <Facts>
        {groups.map(
          ({ status, own }) => `${own.length} ${status.label.toLowerCase()}`,
        )}
        {unlisted > 0 && `${plural(unlisted, 'more object')} not listed`}
      </Facts>
      <DividedList label="Members" dense>
        {groups.flatMap(({ status, own }) =>
          own.map(({ ref, waitsFor }) => (
            <ObjectRow
              key={`${refId(ref)}/${ref.uid}`}
              object={ref}
              status={status}
              detail={waitsFor}
            />
          )),
        )}
      </DividedList>
    </Part>
  );
}
