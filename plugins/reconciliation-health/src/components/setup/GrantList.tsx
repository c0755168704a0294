import type { ActionGrant } from 'backstage-plugin-reconciliation-health-common';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

const titles: Record<ActionGrant['allowed'], string> = {
  everywhere: 'Allowed everywhere',
  'in-namespaces': 'Allowed in some namespaces',
  nowhere: 'Not allowed',
  'not-applicable': 'Nothing to act on here',
};

export function GrantList({ grants = [] }: { grants?: ActionGrant[] }) {
  const text = useTextStyles();
  return (
    <>
      {Object.entries(titles).map(([where, title]) => {
        const names = grants
          .filter(({ allowed }) => allowed === where)
          .map(({ action }) => `\`${action}\``);
        return (
          names.length > 0 && (
            <p key={where} className={text.body}>
              <strong>{title}:</strong> <Sentence text={names.join(', ')} />
            </p>
          )
        );
      })}
    </>
  );
}
