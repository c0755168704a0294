import { Header, Page } from '@backstage/core-components';
import { OverviewContent } from './OverviewContent';

/** In the legacy frontend system, a page brings its own header. */
export function LegacyOverviewPage() {
  return (
    <Page themeId="tool">
      <Header
        title="Reconciliation"
        subtitle="What is stuck, whose it is, and since when"
      />
      <OverviewContent />
    </Page>
  );
}
