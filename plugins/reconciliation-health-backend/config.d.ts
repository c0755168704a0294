import type { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';
import type { HumanDuration } from '@backstage/types';

type StatusTests = Array<{
  /** A condition's type. Give this or `field`. */
  condition?: string;
  /** True, False or Unknown. */
  status?: string | boolean;
  reasons?: string[];
  /** A dotted path below `status`. Needs `values`. */
  field?: string;
  values?: Array<string | number | boolean>;
}>;

type DirectAccess = {
  /** The path of a kubeconfig file. */
  kubeconfig?: string;
  /** Defaults to the kubeconfig's current context. */
  context?: string;
  /** Use the service account of the pod that Backstage runs in. */
  inCluster?: boolean;
  /** The API server's address. Needs `token`. */
  url?: string;
  /** @visibility secret */
  token?: string;
  /**
   * The certificate authority, as base64 of its PEM.
   * @visibility secret
   */
  caData?: string;
  /** The path of the certificate authority's PEM file. */
  caFile?: string;
  skipTLSVerify?: boolean;
};

export interface Config {
  reconciliationHealth?: {
    /**
     * How often each cluster is evaluated while nothing in it changes.
     * Defaults to every 30 seconds, with a timeout of 5 minutes.
     */
    schedule?: Partial<SchedulerServiceTaskScheduleDefinitionConfig>;
    /**
     * The age at which a cluster's last observation is stale.
     * Defaults to 2 minutes or three times the frequency, whichever is longer.
     */
    staleAfter?: HumanDuration | string;
    /** Show an entity only the objects whose cluster names its owner. */
    requireConsentToView?: boolean;
    /** Groups that need no cluster's consent, as entity refs. They still need the permissions. */
    admins?: string[];
    /** How long an entity must be missing from the catalog before its workloads count as left behind. Defaults to 1 hour. */
    departedAfter?: HumanDuration | string;
    /** Further kinds to watch, and what their status means. Leave `group` out for the core API group. */
    kinds?: Array<{
      group?: string;
      kind: string;
      healthy?: StatusTests;
      failed?: StatusTests;
      progressing?: StatusTests;
      deleted?: StatusTests;
      /** The kind is only settings: it never gets a status, and holds no data. */
      passive?: boolean;
    }>;
    /** Adds to the Kubernetes plugin's clusters, or overrides them by name. */
    clusters?: Array<
      {
        name: string;
        /** Do not scan this cluster, and do not count it in any entity's health. */
        exclude?: boolean;
        /** Read only these namespaces, for a credential with namespace-scoped RBAC. */
        namespaces?: string[];
      } & DirectAccess
    >;
    actions?: {
      /**
       * Encrypts the copy of an object that an operation deletes and creates again. At least 32 characters.
       * @visibility secret
       */
      encryptionKey?: string;
      /** How long a plan can be confirmed. Defaults to 10 minutes. */
      planExpiry?: HumanDuration | string;
      /** The subjects of the services that may act. They need no cluster's consent. */
      servicePrincipals?: string[];
      /** Further namespaces that, like kube-system, are never removed, and neither are their controllers. */
      systemNamespaces?: string[];
      /** The credential that acts in each cluster. Actions are off for a cluster that is not listed. */
      clusters?: Array<{ name: string } & DirectAccess>;
    };
  };
}
