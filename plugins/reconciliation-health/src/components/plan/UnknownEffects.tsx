import type { UnknownEffect } from 'backstage-plugin-reconciliation-health-common';
import { Choice } from '../common/Choice';
import { Part } from '../common/Part';

export function UnknownEffects(props: {
  effects: UnknownEffect[];
  acknowledged: string[];
  onChange(acknowledged: string[]): void;
}) {
  const { acknowledged, onChange } = props;
  return (
    <Part title="Unknown effects">
      {props.effects.map(({ name, message }) => (
        <Choice
          key={name}
          label={`I accept the unknown effect of \`${name}\``}
          meaning={message}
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
  );
}
