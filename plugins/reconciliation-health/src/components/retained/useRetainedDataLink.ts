import { useRouteRef } from '@backstage/core-plugin-api';
import { retainedDataRouteRef } from '../../routes';

/** The address of the retained data page, if the app has that page. */
export function useRetainedDataLink(): string | undefined {
  try {
    return useRouteRef(retainedDataRouteRef)();
  } catch {
    // It throws for a route that is not mounted, and only after its own hooks have run.
    return undefined;
  }
}
