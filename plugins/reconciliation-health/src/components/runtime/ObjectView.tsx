import { getCompoundEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { Inspection } from '../../actions/ActionsContext';
import { plural } from '../../health/plural';
import { useEntityHealth } from '../../health/useEntityHealth';
import { useEntityObjects } from '../../health/useEntityObjects';
import { DialogButtons } from '../actions/DialogButtons';
import { DialogFrame } from '../actions/DialogFrame';
import { FindingActions } from '../actions/FindingActions';
import { CommitLink } from '../common/CommitLink';
import { EvidenceList } from '../common/EvidenceList';
import { ExternalLinks } from '../common/ExternalLinks';
import { Facts } from '../common/Facts';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { EventList } from './EventList';
import { LogList } from './LogList';
import { OnDemand } from './OnDemand';
import { readinessOf, statusOfObject } from './statusOfObject';

/** One object of the entity: its facts, its actions, and on request its logs and Events. */
export function ObjectView({ cluster, object: opened, reads }: Inspection) {
  const text = useTextStyles();
  const entity = getCompoundEntityRef(useEntity().entity);
  const { answer, failure } = useEntityObjects();
  const isStale = useEntityHealth().answer?.clusters.some(
    ({ name, stale }) => name === cluster && stale,
  );
  const current = answer?.clusters
    .find(({ name }) => name === cluster)
    ?.objects.find(({ ref }) => ref.uid === opened.ref.uid);
  const object = current ?? opened;
  const {
    ref,
    state,
    restarts,
    images = [],
    chart,
    commit,
    actions = [],
    links,
  } = object;
  const query = { cluster, uid: ref.uid ?? '' };

  return (
    <DialogFrame
      title={`${ref.kind} \`${ref.name}\``}
      facts={[
        `cluster ${ref.cluster ?? cluster}`,
        ref.namespace && `namespace ${ref.namespace}`,
      ]}
      stage={query.uid}
      footer={<DialogButtons />}
    >
      <div className={text.row}>
        <StatusLabel
          {...(current
            ? statusOfObject(object, Boolean(failure || isStale))
            : { look: 'gone', label: 'Gone' })}
        />
        <Facts>
          {readinessOf(object)}
          {state}
          {restarts && plural(restarts, 'restart')}
          {chart && `chart ${chart}`}
          {commit && (
            <span>
              at <CommitLink commit={commit} />
            </span>
          )}
        </Facts>
      </div>
      {images.length > 0 && (
        <EvidenceList
          evidence={images.map(image => ({ label: 'Image', text: image }))}
        />
      )}
      {current && (
        <FindingActions
          finding={{
            cluster,
            actions: actions.map(action => ({ action, target: ref })),
          }}
        >
          {links && <ExternalLinks links={links} />}
        </FindingActions>
      )}
      {ref.kind === 'Pod' && (
        <OnDemand
          title="Logs"
          isAsked={reads === 'logs'}
          read={api => api.getPodLogs(entity, query)}
        >
          {logs => <LogList {...logs} />}
        </OnDemand>
      )}
      <OnDemand
        title="Events"
        isAsked={reads === 'events'}
        read={api => api.getObjectEvents(entity, query)}
      >
        {events => <EventList {...events} />}
      </OnDemand>
    </DialogFrame>
  );
}
