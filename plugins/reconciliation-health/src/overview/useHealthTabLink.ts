import { useRouteRef } from '@backstage/core-plugin-api';
import {
  entityRouteParams,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { HEALTH_TAB_PATH } from '../routing/routes';

/** Gives the address of an entity's Health tab, opened at one finding if that is given. */
export function useHealthTabLink() {
  const entityPage = useRouteRef(entityRouteRef);
  return (entityRef: string, finding?: { id: string; cluster: string }) => {
    const params = entityRouteParams(entityRef, { encodeParams: true });
    const tab = `${entityPage(params)}${HEALTH_TAB_PATH}`;
    if (!finding) return tab;
    const { id, cluster } = finding;
    return `${tab}?${new URLSearchParams({ finding: id, cluster })}`;
  };
}
