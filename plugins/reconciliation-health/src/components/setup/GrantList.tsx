import {
  type ActionGrant,
  groupGrants,
} from 'backstage-plugin-reconciliation-health-common';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

export function GrantList({ grants = [] }: { grants?: ActionGrant[] }) {
  const text = useTextStyles();
  return (
    <>
      {groupGrants(grants).map(({ title, actions }) => (
        <p key={title} className={text.body}>
          <strong>{title}:</strong>{' '}
          <Sentence text={actions.map(one => `\`${one}\``).join(', ')} />
        </p>
      ))}
    </>
  );
}
