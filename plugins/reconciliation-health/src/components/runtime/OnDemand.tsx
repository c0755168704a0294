import { useApi } from '@backstage/core-plugin-api';
import type { ReactNode } from 'react';
import useAsyncFn from 'react-use/esm/useAsyncFn';
import useMount from 'react-use/esm/useMount';
import { problemOf } from '../../actions/problemOf';
import { describeError } from '../../api/describeError';
import {
  type ReconciliationHealthApi,
  reconciliationHealthApiRef,
} from '../../api/reconciliationHealthApiRef';
import { Working } from '../actions/Working';
import { Ago } from '../common/Ago';
import { Notice } from '../common/Notice';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

/** Something that is read from the cluster, and so only when the user asks for it. */
export function OnDemand<T>(props: {
  title: string;
  /** It was asked for with the button that opened the dialog. */
  isAsked: boolean;
  read(api: ReconciliationHealthApi): Promise<T>;
  children(answer: T): ReactNode;
}) {
  const { title, isAsked, read } = props;
  const api = useApi(reconciliationHealthApiRef);
  const text = useTextStyles();
  const [{ loading, value, error }, load] = useAsyncFn(
    async () => ({ answer: await read(api), at: new Date().toISOString() }),
    [api, read],
  );
  useMount(() => isAsked && load());
  const problem = error && !loading ? problemOf(error) : undefined;

  return (
    <div role="group" aria-label={title}>
      <Part title={title}>
        <div className={text.row}>
          <SmallButton
            color="primary"
            aria-disabled={loading}
            onClick={() => loading || load()}
          >
            {value || error
              ? `Read the ${title.toLowerCase()} again`
              : `Show ${title.toLowerCase()}`}
          </SmallButton>
          {value && !loading && (
            <span className={text.muted}>
              read <Ago time={value.at} />
            </span>
          )}
        </div>
        {loading && <Working>Reading the cluster.</Working>}
        {problem && (
          <div role="alert">
            <Notice
              look={problem.type === 'refused' ? 'locked' : 'offline'}
              title={`The ${title.toLowerCase()} cannot be shown`}
            >
              <Sentence text={describeError(error)} />
            </Notice>
          </div>
        )}
        {value && !loading && props.children(value.answer)}
      </Part>
    </div>
  );
}
