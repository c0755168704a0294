/**
 * Some clusters, and some namespaces in them. What is left out stands for all.
 * @public
 */
export interface Place {
  clusters?: string[];
  /** A `*` stands for any text. */
  namespaces?: string[];
  /** Patterns that are taken out of `namespaces` again. */
  unless?: string[];
}

/**
 * What lies in each place of `within`, and in none of `except`.
 * @public
 */
export interface Scope {
  within: Place[];
  except?: Place[];
}

/**
 * One namespace of a cluster or, without one, all of the cluster.
 * @public
 */
export interface Site {
  /** Its name. Empty for a snapshot that has none. */
  cluster: string;
  namespace?: string;
}

/**
 * A `*` in the pattern stands for any text.
 * @public
 */
export function matchesPattern(pattern: string, name: string): boolean {
  return new RegExp(
    `^${pattern.replace(/[^*\w-]/g, '\\$&').replaceAll('*', '.*')}$`,
  ).test(name);
}

/**
 * What has no namespace serves all of its cluster, and so is in a scope only if all of that is.
 * @public
 */
export function isInScope(
  { within, except = [] }: Scope,
  cluster: string | undefined,
  namespace: string | undefined,
): boolean {
  const holds = (
    { clusters, namespaces, unless = [] }: Place,
    ifNoNamespace: boolean,
  ) =>
    (clusters?.includes(cluster ?? '') ?? true) &&
    (!namespaces ||
      (namespace
        ? namespaces.some(pattern => matchesPattern(pattern, namespace)) &&
          !unless.some(pattern => matchesPattern(pattern, namespace))
        : ifNoNamespace));
  return (
    within.every(place => holds(place, false)) &&
    !except.some(place => holds(place, true))
  );
}
