import FormControlLabel from '@material-ui/core/FormControlLabel';
import { makeStyles } from '@material-ui/core/styles';
import Switch from '@material-ui/core/Switch';
import { shortRef } from 'backstage-plugin-reconciliation-health-common';
import { healthWordingOf } from '../../health/healthWordingOf';
import { isFiltering } from '../../overview/isFiltering';
import { HEALTH_STATES } from '../../overview/parseAddress';
import { useFacets } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { FilterSelect } from './FilterSelect';
import { TextFilter } from './TextFilter';

const useStyles = makeStyles(theme => ({
  bar: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'flex-start',
    gap: theme.spacing(1.5),
    '& > *': { flex: '1 1 120px', minWidth: 0, maxWidth: 260 },
  },
  switches: {
    '&&': { flex: '0 1 auto', maxWidth: 'none' },
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: theme.spacing(1),
    minHeight: 38,
  },
  toggle: { margin: 0, '& > :last-child': { fontSize: '0.875rem' } },
}));

/** `without` is for a view that itself decides which states or findings it lists. */
export function FilterBar({
  without = [],
}: {
  without?: ('health' | 'code')[];
}) {
  const classes = useStyles();
  const text = useTextStyles();
  const { filter, clearFilter } = useAddress();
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
            <FilterSwitch name="childGroups" label="Child groups" />
          )}
          <FilterSwitch name="mine" label="My teams" />
          <SmallButton
            variant="text"
            disabled={!isFiltering(filter)}
            onClick={clearFilter}
          >
            Clear filters
          </SmallButton>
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

function FilterSwitch(props: { name: 'mine' | 'childGroups'; label: string }) {
  const { filter, change } = useAddress();
  return (
    <FormControlLabel
      className={useStyles().toggle}
      label={props.label}
      control={
        <Switch
          color="primary"
          inputProps={{ role: 'switch' }}
          checked={Boolean(filter[props.name])}
          onChange={(_, checked) => change({ [props.name]: checked })}
        />
      }
    />
  );
}
