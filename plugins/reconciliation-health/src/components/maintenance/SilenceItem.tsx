import {
  type ListedSilence,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { useChange } from '../../api/useChange';
import { leadOf } from '../../health/leadOf';
import { Actor } from '../common/Actor';
import { Ago } from '../common/Ago';
import { ChangeFailure } from '../common/ChangeFailure';
import { Facts } from '../common/Facts';
import { formatMoment } from '../common/formatMoment';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { ComponentLink } from '../overview/ComponentLink';
import { scopeOf } from '../silences/scopeOf';

export function SilenceItem({
  silence,
  onEnded,
}: {
  silence: ListedSilence;
  onEnded(): void;
}) {
  const {
    id,
    window,
    finding,
    entityRef,
    cluster,
    reason,
    until,
    createdBy,
    createdAt,
    mayEnd,
  } = silence;
  const text = useTextStyles();
  const { send, isBusy, failure } = useChange(onEnded);
  const title = window
    ? `Maintenance of ${scopeOf(window)}`
    : leadOf(finding?.summary ?? 'A finding that is no longer in the history');
  const isAhead = window && Date.parse(window.startsAt) > Date.now();
  const groups = window?.owners?.filter(ref => ref.startsWith('group:'));
  return (
    <li className={text.tightStack}>
      <div className={text.row} style={{ justifyContent: 'space-between' }}>
        <div className={`${text.row} ${text.body}`}>
          <strong>
            <Sentence text={title} />
          </strong>
          {isAhead && <StatusLabel look="waiting" label="Not started" />}
          {finding?.open === false && (
            <StatusLabel look="gone" label="Finding not seen now" />
          )}
        </div>
        {mayEnd && (
          <SmallButton
            aria-label={`End silence: ${title.replaceAll('`', '')}`}
            aria-disabled={isBusy}
            onClick={() => send(api => api.endListedSilence(id))}
          >
            End silence
          </SmallButton>
        )}
      </div>
      <p className={text.body} style={{ whiteSpace: 'pre-line' }}>
        {reason}
      </p>
      <Facts>
        {entityRef && <ComponentLink entityRef={entityRef} />}
        {entityRef && `cluster ${cluster}`}
        {groups &&
          `only the components of ${
            groups.map(shortRef).join(', ') || 'its author'
          }`}
        {`${
          isAhead ? `from ${formatMoment(window.startsAt)} ` : ''
        }until ${formatMoment(until)}`}
        <span>
          by <Actor name={createdBy} /> <Ago time={createdAt} />
        </span>
      </Facts>
      <ChangeFailure failure={failure} />
    </li>
  );
}
