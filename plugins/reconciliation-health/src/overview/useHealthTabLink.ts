import { useEntityRefLink } from '@backstage/plugin-catalog-react';
import { HEALTH_TAB_PATH } from '../routing/routes';

/** Gives the address of an entity's Health tab, opened at one finding if that is given. */
export function useHealthTabLink() {
  const entityLink = useEntityRefLink();
  return (entityRef: string, finding?: { id: string; cluster: string }) => {
    const tab = `${entityLink(entityRef)}${HEALTH_TAB_PATH}`;
    if (!finding) return tab;
    const { id, cluster } = finding;
    return `${tab}?${new URLSearchParams({ finding: id, cluster })}`;
  };
}
