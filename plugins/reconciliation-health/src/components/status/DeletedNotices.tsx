import { Link } from '@backstage/core-components';
import {
  DeletionSummary,
  EntityClusterHealth,
} from 'backstage-plugin-reconciliation-health-common';
import { useRetainedDataLink } from '../../routing/useRetainedDataLink';
import { Actor } from '../common/Actor';
import { Ago } from '../common/Ago';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { nameClusters } from '../common/nameClusters';

type Data = NonNullable<DeletionSummary['data']>[number];

const whereabouts: Record<Data['state'], string> = {
  retained: 'is retained on',
  'in-use': 'is in use again on',
  gone: 'was on',
};

function describeData({ ref, origin, state }: Data): string {
  return `The data of \`${origin}\` ${whereabouts[state]} ${ref.kind} \`${
    ref.name
  }\`${state === 'gone' ? ', which no longer exists' : ''}.`;
}

/** When the entity was deleted, by whom, and where its data is. Clusters that one operation covered share a notice. */
export function DeletedNotices({
  clusters,
  showCluster,
}: {
  clusters: EntityClusterHealth[];
  showCluster: boolean;
}) {
  const link = useRetainedDataLink();
  const deleted = clusters.filter(
    ({ deletion }) => deletion.phase === 'deleted',
  );
  const keyOf = ({ name, deletion }: EntityClusterHealth) =>
    deletion.operationId ?? name;
  return (
    <>
      {[...new Set(deleted.map(keyOf))].map(key => {
        const own = deleted.filter(cluster => keyOf(cluster) === key);
        const { deletedAt, deletedBy } = own[0].deletion;
        const data = own.flatMap(({ deletion }) => deletion.data ?? []);
        return (
          <Notice
            key={key}
            look="gone"
            title={
              <>
                {deletedBy ? 'Deleted' : 'Found deleted'}{' '}
                {deletedAt && <Ago time={deletedAt} />}
                {deletedBy && (
                  <>
                    {' '}
                    by <Actor name={deletedBy} />
                  </>
                )}
                {showCluster &&
                  ` in ${nameClusters(own.map(({ name }) => name))}`}
              </>
            }
          >
            <Sentence
              text={[
                !deletedBy && 'No operation here did it.',
                ...data.map(describeData),
                data.length === 0 && 'No retained data of it is known.',
              ]
                .filter(Boolean)
                .join(' ')}
            />
            {link && data.some(({ state }) => state === 'retained') && (
              <>
                {' '}
                <Link to={link}>Open the retained data</Link>
              </>
            )}
          </Notice>
        );
      })}
    </>
  );
}
