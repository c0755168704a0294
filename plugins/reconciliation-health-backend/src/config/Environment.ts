import { Action, isInScope, Scope, Site } from 'reconciliation-health-engine';

export interface Freeze {
  /** In milliseconds since the epoch, as is `until`. */
  from: number;
  until: number;
  why: string;
  except: Action[];
}

/** What an environment asks of actions. It can only take away. */
export interface ChangeRules {
  /** Left out for all. */
  allow?: Action[];
  needApproval: Action[];
  /** Full entity refs, in lower case. Left out for any other user who could act. */
  approvers?: string[];
  needReason: boolean;
  freezes: Freeze[];
}

export interface Environment {
  name: string;
  clusters: string[];
  /** Patterns. Without them, all that no other environment's patterns take. */
  namespaces?: string[];
  /** All that it has, once narrower patterns of other environments are taken out. */
  scope: Scope;
  notify: boolean;
  actions: ChangeRules;
}

/** In the configured order. A site without a namespace is in all of its cluster's. */
export function environmentsAt(
  environments: readonly Environment[],
  sites: readonly Site[],
): Environment[] {
  return environments.filter(({ clusters, scope }) =>
    sites.some(({ cluster, namespace }) =>
      namespace
        ? isInScope(scope, cluster, namespace)
        : clusters.includes(cluster),
    ),
  );
}

/** In the order of their starts. */
export function freezesOn(
  environments: readonly Environment[],
  action: Action,
): (Freeze & { environment: string })[] {
  return environments
    .flatMap(({ name, actions }) =>
      actions.freezes.map(freeze => ({ ...freeze, environment: name })),
    )
    .filter(({ except }) => !except.includes(action))
    .sort((a, b) => a.from - b.from);
}
