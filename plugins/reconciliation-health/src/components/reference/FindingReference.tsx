import Button from '@material-ui/core/Button';
import Dialog from '@material-ui/core/Dialog';
import DialogActions from '@material-ui/core/DialogActions';
import DialogContent from '@material-ui/core/DialogContent';
import DialogTitle from '@material-ui/core/DialogTitle';
import {
  findingCatalog,
  type FindingEntry,
} from 'backstage-plugin-reconciliation-health-common';
import { useId } from 'react';
import { useSearchParams } from 'react-router-dom';
import { Disclosure } from '../common/Disclosure';
import { Notice } from '../common/Notice';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { MONOSPACE, useTextStyles } from '../common/useTextStyles';
import { FindingCode } from './FindingCode';
import { CODE_PARAMETER, referenceEntries } from './referenceEntries';

/** The entry of the code that the page's address names, if it names one. */
export function FindingReference() {
  const [query, setQuery] = useSearchParams();
  const titleId = useId();
  const text = useTextStyles();
  const code = query.get(CODE_PARAMETER);
  if (code === null) return null;

  const entry = referenceEntries.get(code);
  const close = () => {
    const rest = new URLSearchParams(query);
    rest.delete(CODE_PARAMETER);
    setQuery(rest, { replace: true });
  };
  return (
    <Dialog open fullWidth onClose={close} aria-labelledby={titleId}>
      <DialogTitle id={titleId}>
        {entry?.title ?? 'No such finding code'}
      </DialogTitle>
      {/* The key starts each entry at its top, with the list closed. */}
      <DialogContent key={code} className={text.stack}>
        {entry && <Entry {...entry} />}
        <Disclosure title="All finding codes">
          <AllCodes />
        </Disclosure>
      </DialogContent>
      <DialogActions>
        <Button color="primary" onClick={close}>
          Close
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function Entry({ code, meaning, causes, fix }: FindingEntry) {
  const text = useTextStyles();
  return (
    <>
      <p className={text.muted} style={{ fontFamily: MONOSPACE }}>
        {code}
      </p>
      <Part title="Meaning">
        <p className={text.body}>
          <Sentence text={meaning} />
        </p>
      </Part>
      <Part title="Causes">
        <ul className={text.body}>
          {causes.map(cause => (
            <li key={cause}>
              <Sentence text={cause} />
            </li>
          ))}
        </ul>
      </Part>
      <Notice look="info" title="Fix">
        <Sentence text={fix} />
      </Notice>
    </>
  );
}

function AllCodes() {
  const text = useTextStyles();
  return (
    <div className={text.stack}>
      {findingCatalog.map(({ title, entries }) => (
        <Part key={title} title={title}>
          <ul className={text.body}>
            {entries.map(entry => (
              <li key={entry.code}>
                <FindingCode code={entry.code} />:{' '}
                <Sentence text={entry.title} />
              </li>
            ))}
          </ul>
        </Part>
      ))}
    </div>
  );
}
