import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { answer, finding } from '../../__testUtils__/answers';
import { renderForEntity } from '../../__testUtils__/renderForEntity';
import {
  EntityReconciliationHealthCard,
  EntityReconciliationHealthContent,
} from '../../legacyPlugin';

const findings = ['autoscaler.saturated', 'acme.own-rule'].map(code =>
  finding({ id: code, code }),
);

it.each([
  ['card', EntityReconciliationHealthCard],
  ['tab', EntityReconciliationHealthContent],
])(
  'links built-in codes alone, on the %s of a legacy app',
  async (_name, Extension) => {
    await renderForEntity(<Extension />, async () =>
      answer({ health: 'degraded', findings }),
    );
    const link = await screen.findByRole('link', {
      name: 'autoscaler.saturated',
    });
    expect(screen.getByText('acme.own-rule').closest('a')).toBeNull();

    await userEvent.click(link);
    expect(
      await screen.findByRole('dialog', { name: 'Held at the maximum' }),
    ).toHaveTextContent(
      /Meaning.+15 minutes.+Causes.+outgrown.+Fix.*Raise maxReplicas/,
    );
    await userEvent.click(screen.getByRole('button', { name: 'Close' }));
    expect(screen.queryByRole('dialog')).toBeNull();
  },
);
