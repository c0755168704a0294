import { useEffect, useId, useRef, useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { MAX_TEXT_LENGTH } from '../../overview/parseAddress';
import { useAddress } from '../../overview/useAddress';
import { FilterField } from './FilterField';

const PAUSE_MS = 300;

export function TextFilter() {
  const id = useId();
  const { filter, change } = useAddress();
  const { text = '' } = filter;
  const [draft, setDraft] = useState(text);
  const sent = useRef(text);

  useDebounce(
    () => {
      if (draft.trim() === sent.current.trim()) return;
      sent.current = draft.trim();
      change({ text: sent.current }, { replace: true });
    },
    PAUSE_MS,
    [draft],
  );
  // The echo of our own change must not undo what was typed since.
  useEffect(() => {
    if (text !== sent.current) setDraft(text);
    sent.current = text;
  }, [text]);

  return (
    <FilterField
      id={id}
      type="search"
      label="Name"
      placeholder="Search"
      autoComplete="off"
      inputProps={{ maxLength: MAX_TEXT_LENGTH }}
      value={draft}
      onChange={event => setDraft(event.target.value)}
      // Not every browser does this by itself.
      onKeyDown={event => event.key === 'Escape' && setDraft('')}
    />
  );
}
