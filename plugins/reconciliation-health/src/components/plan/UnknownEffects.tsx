import { UnknownEffect } from 'backstage-plugin-reconciliation-health-common';
import { Choice } from '../common/Choice';
import { Part } from '../common/Part';

export function UnknownEffects(props: {
  effects: UnknownEffect[];
  acknowledged: string[];
  onChange(acknowledged: string[]): void;
}) {
  const { effects, acknowledged, onChange } = props;
  const parts = [
    {
      title: 'Dependents to acknowledge',
      own: effects.filter(({ isDependent }) => isDependent),
      lead: 'I accept what this does to',
    },
    {
      title: 'Unknown effects',
      own: effects.filter(({ isDependent }) => !isDependent),
      lead: 'I accept the unknown effect of',
    },
  ];
  return (
    <>
      {parts
        .filter(({ own }) => own.length > 0)
        .map(({ title, own, lead }) => (
          <Part key={title} title={title}>
            {own.map(({ name, message, isDependent }) => (
              <Choice
                key={name}
                label={`${lead} \`${name}\``}
                // The list of dependents gives the evidence.
                meaning={isDependent ? undefined : message}
                checked={acknowledged.includes(name)}
                onChange={checked =>
                  onChange(
                    checked
                      ? [...acknowledged, name]
                      : acknowledged.filter(other => other !== name),
                  )
                }
              />
            ))}
          </Part>
        ))}
    </>
  );
}
