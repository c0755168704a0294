import { makeStyles } from '@material-ui/core/styles';
import TableSortLabel from '@material-ui/core/TableSortLabel';
import type { OverviewItem } from 'backstage-plugin-reconciliation-health-common';
import type { Sorting } from '../../overview/parseAddress';
import { useAddress } from '../../overview/useAddress';
import { useTableStyles } from '../common/useTableStyles';
import { ComponentRow } from './ComponentRow';

const columns: { title: string; sort?: Sorting['sort'] }[] = [
  { title: 'Component', sort: 'name' },
  { title: 'Health', sort: 'health' },
  { title: 'Worst finding' },
  { title: 'Since', sort: 'since' },
  { title: 'Owner', sort: 'owner' },
  { title: 'System', sort: 'system' },
  { title: 'Clusters' },
];
const directions = { asc: 'ascending', desc: 'descending' } as const;

const useStyles = makeStyles(({ palette, spacing, breakpoints }) => ({
  table: {
    '& thead th': { whiteSpace: 'nowrap' },
    '&& tbody th, && td': {
      padding: spacing(1.25, 2, 1.25, 0),
      border: 0,
      fontSize: '0.875rem',
      lineHeight: '22px',
      verticalAlign: 'top',
      overflowWrap: 'break-word',
    },
    '&& td:last-child': { paddingRight: 0 },
    '& td[data-wide]': { width: '38%' },
    '& td > span': { verticalAlign: 'top' },
    '& tr + tr': { borderTop: `1px solid ${palette.divider}` },
    // Too narrow for columns: the head keeps only what sorts, and the cells get labels of their own.
    [breakpoints.down('md')]: {
      '&, & thead, & tbody': { display: 'block' },
      '& tr': {
        display: 'flex',
        flexWrap: 'wrap',
        gap: spacing(0.5, 2),
        padding: spacing(1.25, 0),
      },
      '& thead tr': {
        paddingTop: 0,
        borderBottom: `1px solid ${palette.divider}`,
      },
      '&& thead th, && tbody th, && td': { padding: 0, border: 0, minWidth: 0 },
      '& thead th:not([aria-sort]), & td:empty': { display: 'none' },
      '& tbody th': { flex: 1 },
      '& td[data-wide]': { width: '100%' },
      '& td[data-label]::before': {
        content: 'attr(data-label) " "',
        color: palette.textSubtle,
      },
    },
  },
  sort: {
    '&:hover, &:focus': { color: palette.text.primary },
    '&:focus-visible': { outline: `2px solid ${palette.primary.main}` },
    '[aria-sort$=ending] > &': { fontWeight: 700 },
  },
}));

export function ComponentTable(props: {
  label: string;
  items: OverviewItem[];
  outdated: boolean;
}) {
  const classes = useStyles();
  return (
    <table
      aria-label={props.label}
      className={`${useTableStyles().table} ${classes.table}`}
    >
      <thead>
        <tr>
          {columns.map(({ title, sort }) =>
            sort ? (
              <SortingHeader key={title} title={title} sort={sort} />
            ) : (
              <th key={title} scope="col">
                {title}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {props.items.map(item => (
          <ComponentRow
            key={item.entityRef}
            item={item}
            outdated={props.outdated}
          />
        ))}
      </tbody>
    </table>
  );
}

function SortingHeader(props: { title: string; sort: Sorting['sort'] }) {
  const { title, sort } = props;
  const { sorting, change } = useAddress();
  const order = sorting.sort === sort ? sorting.order : undefined;
  return (
    <th scope="col" aria-sort={order ? directions[order] : 'none'}>
      <TableSortLabel
        className={useStyles().sort}
        active={Boolean(order)}
        direction={order}
        onClick={() => change({ sort, order: order === 'asc' && 'desc' })}
      >
        {title}
      </TableSortLabel>
    </th>
  );
}
