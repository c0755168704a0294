import { ComponentPart } from './operations';

/**
 * The part that a request's options name. Nothing for the whole component.
 *
 * @public
 */
export function partOf({ environment, namespaces }: ComponentPart = {}):
  | ComponentPart
  | undefined {
  if (!environment && !namespaces) return undefined;
  return {
    ...(environment && { environment }),
    ...(namespaces && { namespaces: [...new Set(namespaces)].sort() }),
  };
}

/**
 * Such as "environment `staging`". Empty for the whole component, and equal only for the same part.
 *
 * @public
 */
export function nameOfPart(options: ComponentPart | undefined): string {
  const { environment, namespaces = [] } = partOf(options) ?? {};
  const names = namespaces.map(name => `\`${name}\``).join(', ');
  return [
    environment && `environment \`${environment}\``,
    names && `namespace${namespaces.length > 1 ? 's' : ''} ${names}`,
  ]
    .filter(Boolean)
    .join(', ');
}
