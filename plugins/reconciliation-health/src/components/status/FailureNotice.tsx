import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';
import type { LiveResult } from '../../api/useLiveQuery';
import { Ago } from '../common/Ago';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

export function FailureNotice({ result }: { result: LiveResult<unknown> }) {
  const text = useTextStyles();
  const { failure, answeredAt, refresh } = result;
  if (!failure) return null;
  if (failure.forbidden) {
    return (
      <p className={text.body}>
        <Sentence
          text={`Ask your Backstage administrators for the permission \`${healthReadPermission.name}\` on this entity.`}
        />
      </p>
    );
  }
  return (
    <Notice
      look="warning"
      title={
        answeredAt ? (
          <>
            Showing the last answer, received <Ago time={answeredAt} />
          </>
        ) : (
          'The request to the backend failed'
        )
      }
      action={<SmallButton onClick={refresh}>Try again</SmallButton>}
    >
      {failure.message}
    </Notice>
  );
}
