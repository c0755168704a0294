import { type RouteRef, useRouteRef } from '@backstage/core-plugin-api';

/** The address of a page, if the app has that page. */
export function useOptionalRoute(
  route: RouteRef<undefined>,
): string | undefined {
  try {
    return useRouteRef(route)();
  } catch {
    // It throws for a route that is not mounted, and only after its own hooks have run.
    return undefined;
  }
}
