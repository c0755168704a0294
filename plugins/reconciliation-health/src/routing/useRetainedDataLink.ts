import { retainedDataRouteRef } from './routes';
import { useOptionalRoute } from './useOptionalRoute';

/** The address of the retained data page, if the app has that page. */
export function useRetainedDataLink(): string | undefined {
  return useOptionalRoute(retainedDataRouteRef);
}
