import {
  attachComponentData,
  type Extension,
} from '@backstage/core-plugin-api';
import {
  createExtension,
  createExtensionDataRef,
} from '@backstage/frontend-plugin-api';
import type {
  FieldExtensionComponent,
  FieldExtensionOptions,
} from '@backstage/plugin-scaffolder-react';
import { lazy, Suspense } from 'react';
import type { DecommissionPlanOptions } from './components/scaffolder/planForForm';

// The scaffolder finds fields by the versioned keys below. Its helpers for them are not imported, since an app without
// a scaffolder would then not build. Tests compare the result with theirs.

const Field = lazy(async () => ({
  default: (await import('./components/scaffolder/DecommissionPlanField'))
    .DecommissionPlanField,
}));

const field: FieldExtensionOptions<string[], DecommissionPlanOptions> = {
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

export const legacyPlanField: Extension<
  FieldExtensionComponent<string[], Record<string, string>>
> = {
  expose() {
    const Marker = () => null;
    attachComponentData(Marker, 'scaffolder.extensions.field.v1', field);
    return Marker;
  },
};

const fieldLoader = createExtensionDataRef<() => Promise<unknown>>().with({
  id: 'scaffolder.form-field-loader',
});

export const planField = createExtension({
  kind: 'scaffolder-form-field',
  name: 'decommission-plan',
  attachTo: { id: 'api:scaffolder/form-fields', input: 'formFields' },
  output: [fieldLoader],
  factory: () => [
    fieldLoader(async () => ({
      ...field,
      $$type: '@backstage/scaffolder/FormField',
      version: 'v1',
    })),
  ],
});
