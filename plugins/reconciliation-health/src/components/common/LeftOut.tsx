import { formatMoment } from './formatMoment';
import { useTextStyles } from './useTextStyles';

/** Says how many of a list its answer left out, if any. */
export function LeftOut(props: {
  count?: number;
  noun: string;
  shown: string;
}) {
  const { count, noun, shown } = props;
  const text = useTextStyles();
  if (!count) return null;
  return (
    <p className={text.muted} style={{ marginTop: 12 }}>
      {count.toLocaleString('en-US')} more {noun}
      {count === 1 ? ' is' : 's are'} left out. {shown}
    </p>
  );
}

/** Says from when on an answer is whole, where its period had too much to read. */
export function CompleteSince({ time }: { time?: string }) {
  const text = useTextStyles();
  if (!time) return null;
  return (
    <p className={text.muted}>
      This period has too much history to read at once. What ended before{' '}
      {formatMoment(time)} is left out. Choose an owner or a system to see
      further back.
    </p>
  );
}
