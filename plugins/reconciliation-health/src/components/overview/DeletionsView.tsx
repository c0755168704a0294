import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { CausesPanel } from './CausesPanel';
import { ComponentsPanel } from './ComponentsPanel';
import { FilterBar } from './FilterBar';
import { UnreadClustersNotice } from './UnreadClustersNotice';

const zombieCodes = ['zombie.*'];

export function DeletionsView() {
  const { text, mine, owner, childGroups, system, cluster } =
    useAddress().filter;
  const scope = { text, mine, owner, childGroups, system, cluster };
  return (
    <>
      <FilterBar without={['health', 'code']} />
      <UnreadClustersNotice />
      <ComponentsPanel
        title="Stuck deletions"
        description="These components are being removed, but some of their objects cannot go."
        filter={{ ...scope, deletion: ['blocked'] }}
        empty={<Notice look="search" title="No stuck deletion was found" />}
      />
      <CausesPanel
        title="Zombies"
        description="What is still there although the thing that it belonged to has gone."
        query={{ ...scope, code: zombieCodes }}
        cursorParameter="zombie-cursor"
        empty="No zombie was found"
      />
      <CausesPanel
        title="Zombies with no entity"
        description="Nothing in the catalog claims these, so of the filters only Cluster applies."
        query={{ scope: 'no-entity', cluster, code: zombieCodes }}
        cursorParameter="orphan-cursor"
        empty="No zombie without an entity was found"
      />
    </>
  );
}
