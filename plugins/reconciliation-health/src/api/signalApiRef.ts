import { createApiRef } from '@backstage/core-plugin-api';
import type { SignalApi } from '@backstage/plugin-signals-react';

/** APIs are found by id, so this finds the app's signals, and the plugin still builds in an app without that package. */
export const signalApiRef = createApiRef<SignalApi>({
  id: 'plugin.signal.service',
});
