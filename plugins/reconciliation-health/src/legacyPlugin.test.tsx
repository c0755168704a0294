import {
  ScaffolderFieldExtensions,
  useCustomFieldExtensions,
} from '@backstage/plugin-scaffolder-react';
import { screen } from '@testing-library/react';
import { answer, finding } from './__testUtils__/answers';
import { renderForEntity } from './__testUtils__/renderForEntity';
import {
  DecommissionPlanFieldExtension,
  EntityReconciliationHealthCard,
  EntityReconciliationHealthContent,
} from './legacyPlugin';

const degraded = answer({
  health: 'degraded',
  findings: ['a', 'b', 'c', 'd', 'e'].map(id =>
    finding({ id, code: `code.${id}` }),
  ),
});

describe('in a legacy app', () => {
  it('shows the worst findings on the card, and links to the tab', async () => {
    await renderForEntity(
      <EntityReconciliationHealthCard />,
      async () => degraded,
    );
    expect(
      await screen.findByRole('link', { name: 'View details' }),
    ).toHaveAttribute('href', '/catalog/default/component/shop/health');
    expect(screen.getAllByText(/^code\./).map(e => e.textContent)).toEqual([
      'code.a',
      'code.b',
      'code.c',
    ]);
    expect(screen.getByText('And 2 more findings.')).toBeVisible();
  });

  it('gives the scaffolder its template field', async () => {
    function Form() {
      const { component: Field } = useCustomFieldExtensions(
        <ScaffolderFieldExtensions>
          <DecommissionPlanFieldExtension />
        </ScaffolderFieldExtensions>,
      ).find(({ name }) => name === 'DecommissionPlan');
      return <Field schema={{}} uiSchema={{}} formContext={{}} />;
    }
    await renderForEntity(<Form />, async () => degraded);
    expect(
      await screen.findByText('Choose a component to see its plan.'),
    ).toBeVisible();
  });

  it('makes one request for the card and the tab', async () => {
    const load = jest.fn().mockResolvedValue(degraded);
    await renderForEntity(
      <>
        <EntityReconciliationHealthCard />
        <EntityReconciliationHealthContent />
      </>,
      load,
    );
    await screen.findByRole('region', { name: 'Findings' });
    expect(screen.getAllByText('Degraded')).toHaveLength(2);
    expect(load.mock.calls).toEqual([
      [{ kind: 'Component', namespace: 'default', name: 'shop' }],
    ]);
  });

  it('never shows the previous entity’s answer', async () => {
    const { moveTo } = await renderForEntity(
      <EntityReconciliationHealthCard />,
      ({ name }) =>
        name === 'shop' ? Promise.resolve(degraded) : new Promise(() => {}),
    );
    await screen.findByText('Degraded');
    await moveTo('other');
    expect(screen.queryByText('Degraded')).toBeNull();
    expect(
      screen.getByRole('progressbar', { name: 'Loading health' }),
    ).toBeVisible();
  });
});
