import type { EntityObject } from 'backstage-plugin-reconciliation-health-common';
import { Fragment } from 'react';
import { DividedList } from '../common/DividedList';
import { Part } from '../common/Part';
import { refId } from '../common/refId';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { readinessOf, statusOfObject } from './statusOfObject';

/** From each way in, through the Services, to the workloads behind them. */
function pathsIn(objects: readonly EntityObject[]): EntityObject[][] {
  const reached = new Set(objects.flatMap(({ leadsTo = [] }) => leadsTo));
  const from = (object: EntityObject): EntityObject[][] =>
    object.leadsTo?.length
      ? object.leadsTo
          .flatMap(index => from(objects[index]))
          .map(rest => [object, ...rest])
      : [[object]];
  const isWell = (path: EntityObject[]) =>
    Number(path.every(({ health }) => health === 'healthy'));
  return objects
    .filter(({ leadsTo }, index) => leadsTo && !reached.has(index))
    .flatMap(from)
    .sort((a, b) => isWell(a) - isWell(b));
}

export function ServingPaths({
  objects,
  isOutdated,
}: {
  objects: EntityObject[];
  isOutdated: boolean;
}) {
  const text = useTextStyles();
  const paths = pathsIn(objects);
  if (paths.length === 0) return null;

  return (
    <Part title="Serving path">
      <DividedList label="Serving path" dense>
        {paths.map(path => {
          // Whether requests get through is the health of the way in.
          const [entry] = path;
          const last = path[path.length - 1];
          return (
            <li
              key={path.map(({ ref }) => refId(ref)).join()}
              className={text.row}
              style={{ justifyContent: 'space-between' }}
            >
              <span className={text.body}>
                {path.map(({ ref }, index) => (
                  <Fragment key={index}>
                    {index > 0 && ' → '}
                    <span className={text.muted}>{ref.kind}</span> {ref.name}
                  </Fragment>
                ))}{' '}
                <span className={text.muted}>
                  {last.leadsTo
                    ? '→ no workload of this component'
                    : readinessOf(last) && `(${readinessOf(last)})`}
                </span>
              </span>
              <StatusLabel {...statusOfObject(entry, isOutdated)} />
            </li>
          );
        })}
      </DividedList>
    </Part>
  );
}
