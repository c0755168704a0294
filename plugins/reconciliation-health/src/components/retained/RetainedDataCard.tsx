import { Link } from '@backstage/core-components';
import { retainedDataReadPermission } from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { useRetainedDataLink } from '../../routing/useRetainedDataLink';
import { Working } from '../actions/Working';
import { Notice } from '../common/Notice';
import { PageButtons } from '../common/PageButtons';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { useTopOnTurn } from '../common/useTopOnTurn';
import { RetainedDataTable } from './RetainedDataTable';
import { useRetainedData } from './useRetainedData';

/** On an entity's tab, it is absent until there is something that the user may see. */
export function RetainedDataCard() {
  const text = useTextStyles();
  const { entity } = useActions();
  const link = useRetainedDataLink();
  const { answer, failure, refresh, pageNumber, previousPage, nextPage } =
    useRetainedData();
  const top = useTopOnTurn(pageNumber);
  const items = answer?.items ?? [];
  const hasPages = Boolean(previousPage ?? nextPage);
  const hasFailed = failure && !failure.forbidden;
  if (entity && items.length === 0 && !hasPages && !hasFailed) return null;

  return (
    <Panel
      title={entity ? 'Retained data' : 'Data that you own'}
      aside={
        entity &&
        link && (
          <Link to={link} className={text.body}>
            All retained data
          </Link>
        )
      }
    >
      <div {...top.props} className={text.stack}>
        <p className={text.muted}>
          This data outlived what used it. Reattach brings it back, with its
          Secrets, in a namespace of yours. Purge destroys it for good.
        </p>
        {!answer && !failure && <Working>Loading the retained data.</Working>}
        {failure?.forbidden && (
          <Notice look="locked" title="You may not list retained data">
            <Sentence
              text={`Ask your Backstage administrators for the permission \`${retainedDataReadPermission.name}\`.`}
            />
          </Notice>
        )}
        {hasFailed && (
          <Notice
            look="offline"
            title="The retained data could not be read"
            action={<SmallButton onClick={refresh}>Try again</SmallButton>}
          >
            {failure.message}
          </Notice>
        )}
        {items.length > 0 && (
          <RetainedDataTable items={items} outdated={!!failure} />
        )}
        {answer && !failure && items.length === 0 && !hasPages && (
          <Notice look="search" title="No retained data was found">
            Data shows here once a decommission has kept it, and for as long as
            it names you or one of your teams as an owner.
          </Notice>
        )}
        {hasPages && (
          <PageButtons
            position={`Page ${pageNumber}`}
            back={previousPage && { go: previousPage }}
            next={nextPage}
            onTurn={top.onTurn}
          />
        )}
      </div>
    </Panel>
  );
}
