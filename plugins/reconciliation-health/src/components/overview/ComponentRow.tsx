import { EntityRefLink } from '@backstage/plugin-catalog-react';
import {
  type OverviewItem,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import {
  ELSEWHERE,
  statusOfEnvironment,
} from '../../health/statusOfEnvironment';
import { statusOfItem } from '../../overview/statusOfItem';
import { Ago } from '../common/Ago';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { ComponentLink } from './ComponentLink';
import { WorstFinding } from './WorstFinding';

export function ComponentRow(props: { item: OverviewItem; outdated: boolean }) {
  const { item, outdated } = props;
  const { entityRef, title, owner, system, worstFinding, deletion } = item;
  const { environments = [] } = item;
  const text = useTextStyles();
  const since = worstFinding?.since ?? deletion?.since;
  const clusters = item.clusters.map(({ name, stale }) =>
    stale ? `${name} (stale)` : name,
  );
  return (
    <tr>
      <th scope="row">
        <ComponentLink entityRef={entityRef} title={title} />
      </th>
      <td>
        <StatusLabel {...statusOfItem(item, outdated)} />
        {environments.length > 1 &&
          environments.map(one => (
            <p
              key={one.name ?? ''}
              className={text.muted}
              style={{ whiteSpace: 'nowrap' }}
            >
              {one.name ?? ELSEWHERE}:{' '}
              {statusOfEnvironment(one, outdated).label}
            </p>
          ))}
        {environments.length === 1 && (
          <p className={text.muted}>in {environments[0].name}</p>
        )}
      </td>
      <td data-wide>
        <WorstFinding item={item} />
      </td>
      <td data-label="Since" style={{ whiteSpace: 'nowrap' }}>
        {since && <Ago time={since} />}
      </td>
      <td data-label="Owner">
        {owner && (
          <EntityRefLink entityRef={owner}>{shortRef(owner)}</EntityRefLink>
        )}
      </td>
      <td data-label="System">
        {system && (
          <EntityRefLink entityRef={system}>{shortRef(system)}</EntityRefLink>
        )}
      </td>
      <td data-label="Clusters">{clusters.join(', ') || null}</td>
    </tr>
  );
}
