import { makeStyles } from '@material-ui/core/styles';
import ChevronRight from '@material-ui/icons/ChevronRight';
import ExpandMore from '@material-ui/icons/ExpandMore';
import type { EntityObject } from 'backstage-plugin-reconciliation-health-common';
import { shortRevision } from 'backstage-plugin-reconciliation-health-common';
import type { CSSProperties, KeyboardEvent } from 'react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useActions } from '../../actions/ActionsContext';
import { plural } from '../../health/plural';
import { Facts } from '../common/Facts';
import { StatusLabel } from '../common/StatusLabel';
import { insetColor, useTextStyles } from '../common/useTextStyles';
import { readinessOf, shortImage, statusOfObject } from './statusOfObject';
import {
  type Row,
  ROWS_PER_STEP,
  type TreeChoices,
  visibleRows,
} from './visibleRows';

const useStyles = makeStyles(theme => ({
  tree: { margin: 0, padding: 0, listStyle: 'none' },
  row: {
    display: 'flex',
    alignItems: 'flex-start',
    padding: theme.spacing(0.5, 1, 0.5, 0),
    paddingLeft: 'calc(var(--depth) * 20px)',
    borderRadius: 6,
    cursor: 'pointer',
    '&:hover': { background: insetColor(theme) },
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: -2,
    },
    [theme.breakpoints.down('xs')]: { paddingLeft: 'calc(var(--depth) * 8px)' },
  },
  toggle: {
    flex: 'none',
    display: 'grid',
    placeItems: 'center',
    width: 24,
    height: 24,
    color: theme.palette.textSubtle,
  },
  words: {
    flex: 1,
    minWidth: 0,
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    columnGap: theme.spacing(1.5),
  },
  status: { marginLeft: 'auto' },
}));

const NO_CHOICES: TreeChoices = { open: {}, shown: {} };

const titleOf = ({ ref }: EntityObject) => `${ref.kind} ${ref.name}`;

/** The titles at the top that only a namespace tells apart. */
function twinsAmong(objects: EntityObject[]): Set<string> {
  const seen = new Set<string>();
  return new Set(
    objects
      .filter(({ parent }) => parent === undefined)
      .map(titleOf)
      .filter(title => seen.size === seen.add(title).size),
  );
}

/** One tab stop. The arrow keys move and fold, and Enter opens an object. */
export function ObjectTree(props: {
  cluster: string;
  objects: EntityObject[];
  search: string;
  isOutdated: boolean;
}) {
  const { cluster, objects, search } = props;
  const classes = useStyles();
  const text = useTextStyles();
  const { inspect } = useActions();
  const [choices, setChoices] = useState(NO_CHOICES);
  const [activeId, setActiveId] = useState<string>();
  const list = useRef<HTMLUListElement>(null);
  const rows = useMemo(
    () => visibleRows(objects, choices, search),
    [objects, choices, search],
  );
  const twins = useMemo(() => twinsAmong(objects), [objects]);
  const active = Math.max(
    rows.findIndex(({ id }) => id === activeId),
    0,
  );
  // What was folded by hand must not hide a match.
  useEffect(() => setChoices(NO_CHOICES), [search]);

  const moveTo = (index: number) =>
    (list.current?.children[index] as HTMLElement | undefined)?.focus();
  const fold = (id: string, isOpen: boolean) =>
    setChoices({ ...choices, open: { ...choices.open, [id]: isOpen } });

  function choose(row: Row, index: number) {
    if ('object' in row) {
      inspect({ cluster, object: row.object });
      return;
    }
    flushSync(() =>
      setChoices({
        ...choices,
        shown: {
          ...choices.shown,
          [row.parent ?? '']: row.position - 1 + 4 * ROWS_PER_STEP,
        },
      }),
    );
    moveTo(index);
  }

  function onKeyDown(event: KeyboardEvent, row: Row, index: number) {
    const isOpen = 'object' in row && row.children > 0 ? row.isOpen : undefined;
    const keys: Partial<Record<string, () => void>> = {
      ArrowDown: () => moveTo(index + 1),
      ArrowUp: () => moveTo(index - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () =>
        isOpen === false ? fold(row.id, true) : isOpen && moveTo(index + 1),
      ArrowLeft: () =>
        isOpen
          ? fold(row.id, false)
          : moveTo(rows.findIndex(({ id }) => id === row.parent)),
      Enter: () => choose(row, index),
      ' ': () => choose(row, index),
    };
    const act =
      event.altKey || event.ctrlKey || event.metaKey
        ? undefined
        : keys[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }

  if (rows.length === 0)
    return <p className={text.muted}>No object matches.</p>;
  return (
    <ul
      ref={list}
      role="tree"
      aria-label={`Objects in cluster ${cluster}`}
      className={classes.tree}
    >
      {rows.map((row, index) => (
        <li
          key={row.id}
          role="treeitem"
          aria-level={row.level}
          aria-posinset={row.position}
          aria-setsize={row.siblings}
          aria-selected={index === active}
          aria-expanded={
            'object' in row && row.children > 0 ? row.isOpen : undefined
          }
          tabIndex={index === active ? 0 : -1}
          className={classes.row}
          style={{ '--depth': row.level - 1 } as CSSProperties}
          onFocus={() => setActiveId(row.id)}
          onKeyDown={event => onKeyDown(event, row, index)}
          onClick={({ target }) =>
            'object' in row &&
            row.children > 0 &&
            (target as Element).closest('[data-fold]')
              ? fold(row.id, !row.isOpen)
              : choose(row, index)
          }
        >
          <span data-fold className={classes.toggle}>
            {'object' in row &&
              row.children > 0 &&
              (row.isOpen ? (
                <ExpandMore fontSize="small" />
              ) : (
                <ChevronRight fontSize="small" />
              ))}
          </span>
          {'object' in row ? (
            <div className={classes.words}>
              <span className={text.body}>
                <span className={text.muted}>{row.object.ref.kind}</span>{' '}
                <strong>{row.object.ref.name}</strong>
              </span>{' '}
              <RowFacts
                object={row.object}
                showsNamespace={
                  row.level === 1 && twins.has(titleOf(row.object))
                }
              />{' '}
              <span className={classes.status}>
                <StatusLabel
                  {...statusOfObject(row.object, props.isOutdated)}
                />
              </span>
            </div>
          ) : (
            <span className={text.body}>
              Show more of the other {plural(row.more, 'object')}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

function RowFacts({
  object,
  showsNamespace,
}: {
  object: EntityObject;
  showsNamespace: boolean;
}) {
  const { ref, state, restarts, images = [], chart, commit } = object;
  return (
    <Facts>
      {ref.cluster && `cluster ${ref.cluster}`}
      {showsNamespace && ref.namespace && `in ${ref.namespace}`}
      {readinessOf(object)}
      {state}
      {restarts && plural(restarts, 'restart')}
      {/* The row above a pod has them. */}
      {(ref.kind !== 'Pod' || object.parent === undefined) &&
        images.map(shortImage).join(', ')}
      {chart && `chart ${chart}`}
      {commit && `at ${shortRevision(commit.id)}`}
    </Facts>
  );
}
