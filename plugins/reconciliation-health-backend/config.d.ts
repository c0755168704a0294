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

/** JSON Patch operations. */
type Patch = Array<{
  op: 'add' | 'replace' | 'remove' | 'test';
  /** A JSON Pointer, such as /spec/deleting. */
  path: string;
  value?: unknown;
}>;

type Cooperative = {
  /** Makes the controller stop updating and remove what it created. */
  markDeleting: Patch;
  /** Whether data is lost with an object of this kind, unless it is retained. */
  holdsData: boolean;
  /** Without it, an object that holds data is never removed. */
  data?: {
    /** On the object: makes its data outlive it. */
    retain: Patch;
    /** The cluster-scoped kind that stands for the data, as a volume does for a claim's. It is watched too. */
    record: {
      group: string;
      kind: string;
      /** The status field of the holder that names its record. */
      nameField: string;
      /** The JSON Pointer at which the record holds its holder's UID. */
      holderUidPath: string;
      /** The record's status field with the size. */
      sizeField?: string;
      /** Holds for a record that no holder is bound to. */
      unbound: StatusTests;
      /** Keeps the record for the next holder, whom `{{namespace}}` and `{{name}}` in a value stand for. */
      reserve: Patch;
      unreserve: Patch;
      /** Makes the controller destroy the data and then remove the record. */
      purge: Patch;
    };
  };
};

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
    permissions?: {
      /**
       * Give each permission on an entity a resource type of its own, in place of `catalog-entity`, so that the RBAC
       * plugin can grant each alone and to owners only. Defaults to false.
       */
      ownResourceTypes?: boolean;
    };
    /** How long an entity must be missing from the catalog before its workloads count as left behind. Defaults to 1 hour. */
    departedAfter?: HumanDuration | string;
    /** How long resolved findings and ended operations are kept. Defaults to 90 days. */
    keepHistoryFor?: HumanDuration | string;
    notifications?: {
      /** Defaults to true. */
      enabled?: boolean;
      /** How long an incident must be open before its owners hear of it, and well before it is resolved. Defaults to 2 minutes. */
      settleAfter?: HumanDuration | string;
      /** Where the app has an entity's Health tab. Defaults to /catalog/{namespace}/{kind}/{name}/health. */
      healthTabPath?: string;
      /** Where the app has the overview. Defaults to /reconciliation-health. */
      overviewPath?: string;
      /** Where the app has the Retained data page. Defaults to /retained-data. */
      retainedDataPath?: string;
      /** After how long the owners of retained data are reminded of it, and then again. Defaults to 90 days. */
      remindOfDataAfter?: HumanDuration | string;
    };
    /** The parts that a decommission can be narrowed to. */
    environments?: {
      name: string;
      clusters: string[];
      /** `*` stands for any text. Without it, all that no other environment's patterns take. */
      namespaces?: string[];
      /** Whether owners are notified of its incidents. Defaults to true. */
      notify?: boolean;
      /** Its change policy. It can only take away from what the permission and the cluster's consent allow. */
      actions?: {
        /** Defaults to all. */
        allow?: string[];
        /** The actions that wait for a second person. */
        needApproval?: string[];
        /** Refs of groups or users. Defaults to any other user who could act. */
        approvers?: string[];
        needReason?: boolean;
        freezes?: {
          /** A time with its zone, as is `until`. */
          from: string;
          until: string;
          why?: string;
          /** The actions that go on. */
          except?: string[];
        }[];
      };
    }[];
    /** Refs of the groups or users who may export the audit, besides the admins. */
    auditors?: string[];
    /** Links to dashboards, logs and runbooks. Each needs `codes`, `kinds` or both. */
    links?: {
      title: string;
      /** May hold {cluster}, {entity}, {kind}, {namespace}, {name}, {code} and {since}. */
      url: string;
      /** The findings that show it. `pod.*` stands for all whose code begins so. */
      codes?: string[];
      /** The kinds of object that show it. With `codes`, the kinds that it is filled in from. */
      kinds?: string[];
    }[];
    /** The namespaces where Argo CD and Flux are trusted to run. Replaces the usual ones. */
    gitOpsNamespaces?: string[];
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
      /** For a kind whose controller takes part in its own deletion. Needs `deleted`. */
      cooperative?: Cooperative;
    }>;
    /** A kind that would take a cluster past this many objects is not read. Defaults to 500,000. */
    maxObjectsPerCluster?: number;
    /**
     * Auth providers of your own that may be used through the Kubernetes plugin's proxy, although it is not known to
     * withhold this plugin's service token from clusters. List one only if it always gives a bearer token, or if
     * the Kubernetes plugin runs in another backend and is 0.21.15 or later.
     */
    trustedAuthProviders?: string[];
    /** Adds to the Kubernetes plugin's clusters, or overrides them by name. */
    clusters?: Array<
      {
        name: string;
        /** Do not scan this cluster, and do not count it in any entity's health. This also says that a missing cluster is gone. */
        exclude?: boolean;
        /** Read only these namespaces, for a credential with namespace-scoped RBAC. */
        namespaces?: string[];
        /**
         * What a hub calls this cluster, besides its name and URL: server URLs, Argo CD cluster names, and the
         * `namespace/name` of Flux's kubeconfig Secrets or ConfigMaps.
         */
        knownAs?: string[];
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
      /** How long a request waits for approval. Defaults to 24 hours. */
      approvalExpiry?: HumanDuration | string;
      /** How long a module may take to check a plan. Defaults to 10 seconds. */
      checkTimeout?: HumanDuration | string;
      /** The subjects of the services that may act. They need no cluster's consent. */
      servicePrincipals?: string[];
      /** Further namespaces that, like kube-system, are never removed, and neither are their controllers. */
      systemNamespaces?: string[];
      teardown?: {
        /** How often a decommission runs a failing teardown Job, from 1 to 20. Defaults to 5. */
        attempts?: number;
        /** The delay before the second attempt. Later ones are longer. Defaults to 10 seconds. */
        backoff?: HumanDuration | string;
        /** How long an attempt may take to start before it counts as failed. Defaults to 2 minutes. */
        startTimeout?: HumanDuration | string;
      };
      /** The credential that acts in each cluster. Actions are off for a cluster that is not listed. */
      clusters?: Array<{ name: string } & DirectAccess>;
    };
  };
}
