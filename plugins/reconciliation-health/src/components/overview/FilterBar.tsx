import { Button, Switch } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import { shortRef } from 'backstage-plugin-reconciliation-health-common';
import { healthWordingOf } from '../../health/healthWordingOf';
import { isFiltering } from '../../overview/isFiltering';
import { HEALTH_STATES } from '../../overview/parseAddress';
import { useFacets } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { useTextStyles } from '../common/useTextStyles';
import { FilterSelect } from './FilterSelect';
import { TextFilter } from './TextFilter';

const useStyles = makeStyles(theme => ({
  bar: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'flex-end',
    gap: theme.spacing(1.5),
    '& > *': { flex: '1 1 120px', minWidth: 0, maxWidth: 260 },
  },
  switches: {
    '&&': { flex: '0 1 auto', maxWidth: 'none' },
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: theme.spacing(1),
    minHeight: 32,
  },
}));

/** `without` is for a view that itself decides which states or findings it lists. */
export function FilterBar({
  without = [],
}: {
  without?: ('health' | 'code')[];
}) {
  const classes = useStyles();
  const text = useTextStyles();
  const { filter, change, clearFilter } = useAddress();
  const { answer: facets, failure } = useFacets();
  return (
    <div role="search" aria-label="Filters" className={text.tightStack}>
      <div className={classes.bar}>
        <TextFilter />
        <FilterSelect
          name="owner"
          label="Owner"
          choices={facets?.owner}
          labelOf={shortRef}
        />
        <FilterSelect
          name="system"
          label="System"
          choices={facets?.system}
          labelOf={shortRef}
        />
        {(facets?.environment || filter.environment) && (
          <FilterSelect
            name="environment"
            label="Environment"
            choices={facets?.environment}
          />
        )}
        <FilterSelect
          name="cluster"
          label="Cluster"
          choices={facets?.cluster}
        />
        {!without.includes('health') && (
          <FilterSelect
            name="health"
            label="Health"
            choices={HEALTH_STATES}
            labelOf={health => healthWordingOf(health).label}
          />
        )}
        {!without.includes('code') && (
          <FilterSelect name="code" label="Finding" choices={facets?.code} />
        )}
        <div className={classes.switches}>
          {filter.owner && (
            <Switch
              label="Child groups"
              isSelected={Boolean(filter.childGroups)}
              onChange={childGroups => change({ childGroups })}
            />
          )}
          <Switch
            label="My teams"
            isSelected={Boolean(filter.mine)}
            onChange={mine => change({ mine })}
          />
          <Button
            variant="tertiary"
            isDisabled={!isFiltering(filter)}
            onPress={clearFilter}
          >
            Clear filters
          </Button>
        </div>
      </div>
      {failure && !facets && (
        <p className={text.muted}>
          The filters’ choices could not be loaded: {failure.message}
        </p>
      )}
    </div>
  );
}
