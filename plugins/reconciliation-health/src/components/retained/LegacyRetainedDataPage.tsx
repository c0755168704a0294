import { Header, Page } from '@backstage/core-components';
import { RetainedDataContent } from './RetainedDataContent';

/** In the legacy frontend system, a page brings its own header. */
export function LegacyRetainedDataPage() {
  return (
    <Page themeId="tool">
      <Header title="Retained data" />
      <RetainedDataContent />
    </Page>
  );
}
