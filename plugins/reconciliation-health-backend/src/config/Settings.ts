import type { SchedulerServiceTaskScheduleDefinition } from '@backstage/backend-plugin-api';
import type { connectDirectly } from 'backstage-plugin-reconciliation-health-node';
import type { GroupKind, KindConvention } from 'reconciliation-health-engine';
import { Environment } from './Environment';
import type { LinkTemplate } from './readLinks';

export type DirectAccess = Parameters<typeof connectDirectly>[0];

export interface ClusterSettings {
  name: string;
  exclude: boolean;
  namespaces?: string[];
  /** What Applications and Flux objects in other clusters call it, besides its name and URL. */
  knownAs?: string[];
  /** Without it, the cluster is read through the Kubernetes plugin's proxy. */
  direct?: DirectAccess;
}

/** What this backend's config says of the Kubernetes plugin. That plugin may run elsewhere with another config, or have modules. */
export interface KubernetesSettings {
  /** The clusters that its locators name outright. */
  fixedClusters: string[];
  /** Whether it also has a locator whose answer can be partial. */
  discovers: boolean;
  /** Whether an entity lives only in the clusters that it depends on. */
  locatesByRelation: boolean;
}

export interface ActionSettings {
  encryptionKey?: string;
  planExpiryMs: number;
  approvalExpiryMs: number;
  /** For how long a module may check a plan. */
  checkTimeoutMs: number;
  servicePrincipals: string[];
  systemNamespaces: string[];
  teardown: {
    attempts: number;
    /** The first delay. */
    backoffMs: number;
    startTimeoutMs: number;
  };
  /** The credential that acts, by cluster name. */
  clusters: ReadonlyMap<string, DirectAccess>;
}

export interface NotificationSettings {
  enabled: boolean;
  settleMs: number;
  /** With `{kind}`, `{namespace}` and `{name}`. */
  healthTabPath: string;
  overviewPath: string;
  retainedDataPath: string;
  /** For how long data is kept before its owners are reminded of it, and between reminders. */
  remindOfDataMs: number;
}

export interface Settings {
  schedule: SchedulerServiceTaskScheduleDefinition;
  timeoutMs: number;
  staleAfterMs: number;
  requireConsentToView: boolean;
  departedAfterMs: number;
  retentionMs: number;
  /** Left out for the watcher's own limit. */
  maxObjectsPerCluster?: number;
  /** Full entity refs, in lower case. */
  admins: string[];
  auditors: string[];
  /** Left out where the config has not chosen, which is as `false`. */
  ownResourceTypes?: boolean;
  kinds: GroupKind[];
  conventions: KindConvention[];
  /** Left out for the engine's usual ones. */
  gitOpsNamespaces?: string[];
  clusters: ReadonlyMap<string, ClusterSettings>;
  kubernetes: KubernetesSettings;
  /** Auth providers of the Kubernetes plugin through which an administrator has vouched that our token reaches no cluster. */
  trustedAuthProviders: string[];
  links: LinkTemplate[];
  environments: Environment[];
  actions: ActionSettings;
  notifications: NotificationSettings;
}
