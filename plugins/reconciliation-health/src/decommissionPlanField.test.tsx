import {
  createFormField,
  FormFieldBlueprint,
} from '@backstage/plugin-scaffolder-react/alpha';
import { planField } from './decommissionPlanField';

it('is what the scaffolder’s own blueprint would make', async () => {
  const theirs = FormFieldBlueprint.make({
    name: 'decommission-plan',
    params: {},
  });
  const shapeOf = ({ kind, name, attachTo, output }) => ({
    kind,
    name,
    attachTo,
    output: output.map(({ id }) => id),
  });
  expect(shapeOf(planField)).toEqual(shapeOf(theirs));

  const [{ value: load }] = planField.factory({});
  const loaded = await load();
  const { component, validation } = loaded;
  expect(loaded).toEqual(
    createFormField({ name: 'DecommissionPlan', component, validation }),
  );
});
