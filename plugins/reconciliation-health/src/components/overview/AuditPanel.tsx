import GetApp from '@material-ui/icons/GetApp';
import { DateTime } from 'luxon';
import { useId, useState } from 'react';
import { saveFile } from '../../api/saveFile';
import { useChange } from '../../api/useChange';
import { ChangeFailure } from '../common/ChangeFailure';
import { Field } from '../common/Field';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

const USUAL_DAYS = 30;

export function AuditPanel() {
  const text = useTextStyles();
  const id = useId();
  const [first, setFirst] = useState(() =>
    DateTime.utc().minus({ days: USUAL_DAYS }).toISODate(),
  );
  const [last, setLast] = useState(() => DateTime.utc().toISODate());
  const { send, isBusy, failure } = useChange(() => {});
  const until = DateTime.fromISO(last, { zone: 'utc' })
    .plus({ days: 1 })
    .toISODate();
  const problem =
    (!until && 'Give a day.') ||
    (last < first && 'It is before the first day.') ||
    undefined;

  const save = (format: 'csv' | 'json') =>
    first &&
    until &&
    !problem &&
    send(async api =>
      saveFile(
        await api.exportAudit({ from: first, until, format }),
        `reconciliation-health-audit-${first}-${last}.${format}`,
      ),
    );

  return (
    <Panel title="Audit">
      <div className={text.stack}>
        <p className={text.muted}>
          <Sentence text="For auditors and admins: who asked, who approved, why, what went and what was kept. Beyond `keepHistoryFor`, 90 days by default, only decommissions and finalizes are still stored." />
        </p>
        <div className={text.row} style={{ alignItems: 'flex-start', gap: 12 }}>
          <Field
            id={`${id}-first`}
            type="date"
            label="First day"
            hint="In UTC."
            problem={first ? undefined : 'Give a day.'}
            value={first}
            onChange={({ target }) => setFirst(target.value)}
          />
          <Field
            id={`${id}-last`}
            type="date"
            label="Last day"
            hint="It is included."
            problem={problem}
            value={last}
            onChange={({ target }) => setLast(target.value)}
          />
          {(['csv', 'json'] as const).map(format => (
            <SmallButton
              key={format}
              size="medium"
              startIcon={<GetApp />}
              aria-disabled={isBusy}
              onClick={() => save(format)}
            >
              Export {format.toUpperCase()}
            </SmallButton>
          ))}
        </div>
        <ChangeFailure title="The audit was not exported" failure={failure} />
      </div>
    </Panel>
  );
}
