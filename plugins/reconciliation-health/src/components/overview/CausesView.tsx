import { isFiltering } from '../../overview/isFiltering';
import { useAddress } from '../../overview/useAddress';
import { CauseFilterNotice } from './CauseFilterNotice';
import { CausesPanel } from './CausesPanel';
import { FilterBar } from './FilterBar';
import { UnreadClustersNotice } from './UnreadClustersNotice';

export function CausesView() {
  const { filter } = useAddress();
  return (
    <>
      <FilterBar />
      {filter.cause && <CauseFilterNotice cause={filter.cause} />}
      <UnreadClustersNotice />
      <CausesPanel
        title="Causes"
        description="Each open finding once, however many components suffer from it. The worst come first."
        query={filter}
        empty={
          isFiltering(filter)
            ? 'No open finding matches these filters'
            : 'No open finding was seen on the components that you may read'
        }
      />
    </>
  );
}
