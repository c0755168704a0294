import { FieldExtensionOptions } from '@backstage/plugin-scaffolder-react';
import { lazy, Suspense } from 'react';
import type { DecommissionPlanOptions } from './components/scaffolder/planForForm';

const Field = lazy(async () => ({
  default: (await import('./components/scaffolder/DecommissionPlanField'))
    .DecommissionPlanField,
}));

/** The template field, as both frontend systems take it. */
export const decommissionPlanField: Omit<
  FieldExtensionOptions<string[], DecommissionPlanOptions>,
  'schema'
> = {
  name: 'DecommissionPlan',
  component: props => (
    <Suspense>
      <Field {...props} />
    </Suspense>
  ),
  validation: async (...args) =>
    (await import('./components/scaffolder/validatePlan')).validatePlan(
      ...args,
    ),
};
