import { parseEntityRef } from '@backstage/catalog-model';
import type { NotificationSettings } from '../config/Settings';

/** The address of an entity's Health tab, or without an entity that of the overview. */
export function linkTo(
  { healthTabPath, overviewPath }: NotificationSettings,
  entityRef: string | undefined,
  query: Record<string, string>,
): string {
  const parts = entityRef && parseEntityRef(entityRef);
  const path = parts
    ? healthTabPath.replace(
        /\{(kind|namespace|name)\}/g,
        (_, key: keyof typeof parts) => encodeURIComponent(parts[key]),
      )
    : overviewPath;
  return `${path}?${new URLSearchParams(query)}`.replace(/\?$/, '');
}
