import { EntityRefLink } from '@backstage/plugin-catalog-react';
import {
  type OverviewItem,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { statusOfItem } from '../../overview/statusOfItem';
import { Ago } from '../common/Ago';
import { StatusLabel } from '../common/StatusLabel';
import { ComponentLink } from './ComponentLink';
import { WorstFinding } from './WorstFinding';

export function ComponentRow(props: { item: OverviewItem; outdated: boolean }) {
  const { item, outdated } = props;
  const { entityRef, title, owner, system, worstFinding, deletion } = item;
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
