import { CausesPanel } from './CausesPanel';
import { ScansPanel } from './ScansPanel';

export function ClustersView() {
  return (
    <>
      <ScansPanel />
      <CausesPanel
        title="Findings with no entity"
        description="Trouble in objects that nothing in the catalog claims. No team sees these on a component’s page."
        query={{ scope: 'no-entity' }}
        empty="No finding without an entity was seen"
      />
    </>
  );
}
