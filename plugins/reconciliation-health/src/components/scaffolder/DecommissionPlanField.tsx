import { useApi } from '@backstage/core-plugin-api';
import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import { useState } from 'react';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import useDebounce from 'react-use/esm/useDebounce';
import { problemOf } from '../../actions/problemOf';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';
import { Working } from '../actions/Working';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { ApprovalNotice } from '../plan/ApprovalNotice';
import { NoteList } from '../plan/NoteList';
import { PlanDetails } from '../plan/PlanDetails';
import { ProblemNotice } from '../plan/ProblemNotice';
import { UnknownEffects } from '../plan/UnknownEffects';
import {
  DecommissionPlanOptions,
  FormRequest,
  planForForm,
  requestOf,
} from './planForForm';

/** Each plan reads the clusters, so none is made for a word that is half typed. */
const TYPING_MS = 400;

/** Shows what a decommission would do now. Its value is the names that the user has acknowledged. */
export function DecommissionPlanField({
  formContext,
  formData: acknowledged = [],
  onChange,
  schema,
  uiSchema,
}: FieldExtensionComponentProps<string[], DecommissionPlanOptions>) {
  const api = useApi(reconciliationHealthApiRef);
  const text = useTextStyles();
  const wanted = JSON.stringify(
    requestOf(formContext?.formData, uiSchema['ui:options']) ?? null,
  );
  const [settled, setSettled] = useState(wanted);
  useDebounce(
    () => {
      // What was accepted for another request says nothing of this one, even under the same name.
      if (wanted !== settled) onChange([]);
      setSettled(wanted);
    },
    TYPING_MS,
    [wanted],
  );
  const { value, error, loading, retry } = useAsyncRetry(async () => {
    const request: FormRequest | null = JSON.parse(settled);
    return request && planForForm(api, request);
  }, [api, settled]);

  const isPlanning = loading || wanted !== settled;
  const shown = isPlanning || error ? undefined : value;
  const blockers = shown?.plans.flatMap(plan => plan.blockers) ?? [];
  const title = schema.title ?? 'What will happen';
  return (
    <section aria-label={title} className={text.stack}>
      <div className={text.row} style={{ justifyContent: 'space-between' }}>
        <h3 style={{ margin: 0 }}>{title}</h3>
        {(shown || error) && (
          <SmallButton color="primary" onClick={retry}>
            Plan again
          </SmallButton>
        )}
      </div>
      {isPlanning && (
        <Working>
          Reading the cluster to make a plan. Nothing is changed yet.
        </Working>
      )}
      {!isPlanning && error && <ProblemNotice problem={problemOf(error)} />}
      {shown === null && (
        <p className={text.muted}>Choose a component to see its plan.</p>
      )}
      {shown && (
        <>
          <NoteList
            look="blocked"
            title="Blocked: nothing will be done until this is resolved"
            notes={blockers}
          />
          {blockers.length === 0 && <ApprovalNotice plans={shown.plans} />}
          {blockers.length === 0 && (
            <UnknownEffects
              effects={shown.effects}
              acknowledged={acknowledged}
              onChange={onChange}
            />
          )}
          <PlanDetails plans={shown.plans} blocked={blockers.length > 0} />
        </>
      )}
    </section>
  );
}
