import Skeleton from '@material-ui/lab/Skeleton';
import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import type { SteadyResult } from '../../overview/useSteadyQuery';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { FailureNotice } from '../status/FailureNotice';

/** Stands in for an answer that has not come, or says why the one shown is old. */
export function LoadState(props: {
  result: SteadyResult<unknown>;
  /** Follows "Loading". */
  what: string;
  /** Replaces the advice to ask for the permission to read health. */
  forbidden?: ReactNode;
}) {
  const { result, what, forbidden } = props;
  if (result.failure?.forbidden) {
    return (
      <Notice look="locked" title={`You may not see ${what}`}>
        {forbidden ?? (
          <Sentence
            text={`Ask your Backstage administrators for the permission \`${healthReadPermission.name}\`.`}
          />
        )}
      </Notice>
    );
  }
  if (result.failure) {
    return (
      <div role="alert">
        <FailureNotice result={result} />
      </div>
    );
  }
  if (result.answer) return null;
  return (
    <div role="progressbar" aria-label={`Loading ${what}`}>
      <Skeleton height={36} width="40%" />
      <Skeleton height={36} />
      <Skeleton height={36} />
    </div>
  );
}
