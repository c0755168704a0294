import type { ReactNode } from 'react';
import { Sentence } from './Sentence';
import type { Status } from './Status';
import { StatusLabel } from './StatusLabel';
import { useTextStyles } from './useTextStyles';

export function SummaryRow(props: {
  name: string;
  status: Status;
  /** A past state is labelled as such, and is never green. */
  outdated: boolean;
  detail: string;
  children?: ReactNode;
}) {
  const text = useTextStyles();
  const status: Status = props.outdated
    ? { look: 'waiting', label: `Last seen: ${props.status.label}` }
    : props.status;
  return (
    <li className={text.tightStack}>
      <div className={text.row} style={{ justifyContent: 'space-between' }}>
        <strong className={text.body}>{props.name}</strong>
        <StatusLabel {...status} />
      </div>
      <p className={text.body}>
        <Sentence text={props.detail} />
      </p>
      {props.children}
    </li>
  );
}
