import type { AnnotationQuery } from '../cluster/readAnnotations';
import type { NotChecked } from '../model/Snapshot';
import type { AccessNeed } from '../model/Access';

/**
 * Why a request got no useful answer. The message holds no credential.
 * @public
 */
export interface RequestFailure {
  message: string;
  status?: number;
  timedOut?: boolean;
}

/**
 * A need that a credential does not have in the whole cluster.
 * @public
 */
export interface Lack {
  need: AccessNeed;
  /** The namespaces, of those asked about, in which it does. */
  grantedIn: string[];
}

/** @public */
export interface AccessReview {
  lacks: Lack[];
  /** Why some namespaces were not asked about. */
  whyPartial?: string;
}

/**
 * What a cluster has said to one credential.
 * @public
 */
export interface Contact {
  user?: string;
  /** The UID of `kube-system`, which no two clusters share. */
  clusterId?: string;
  /** The `kindKey` of each kind that was asked about and that the cluster does not have. */
  absentKinds: string[];
  review: AccessReview | { failure: RequestFailure };
}

/** @public */
export interface LabelSurvey {
  /** For each value of the id label, the first object that was seen with it. */
  ids: {
    id: string;
    kind: string;
    namespace?: string;
    labels: Readonly<Record<string, string | undefined>>;
  }[];
  /** The kinds that were not listed in full. */
  unlisted: string[];
  /** How many were. */
  listed: number;
}

/** @public */
export interface ReaderContact extends Contact {
  /** All of the cluster's, where they can be listed. */
  namespaces?: string[];
  /** How many of the kinds that a scan reads the cluster serves. */
  served: number;
  labels: LabelSurvey;
}

/**
 * All that was asked of a cluster just now.
 * @public
 */
export interface Examination {
  reader?: ReaderContact | { failure: RequestFailure };
  actor?: Contact | { failure: RequestFailure };
}

/**
 * Where a credential comes from, which decides where it is put right. `key` is its entry in Backstage's config.
 * @public
 */
export type CredentialSource =
  | { type: 'kubernetes-plugin' }
  | { type: 'command-line' }
  | { type: 'token' | 'kubeconfig' | 'in-cluster'; key: string };

/**
 * An entity that has an annotation which selects objects.
 * @public
 */
export interface AnnotatedEntity {
  ref: string;
  /** Left out where an annotation is invalid. */
  query?: AnnotationQuery;
  invalidReason?: string;
}

/** @public */
export interface ClusterFacts extends Examination {
  name: string;
  readerSource: CredentialSource;
  /** Left out where no credential is given for actions. */
  actorSource?: CredentialSource;
  /** Set where reading is limited to these. */
  namespaces?: readonly string[];
  /** Why Backstage does not read the cluster. */
  obstacle?: {
    type:
      | 'user-only'
      | 'unscannable'
      | 'missing'
      | 'not-scanned'
      | 'not-listed-yet';
    reason?: string;
  };
  /** Backstage's scans. The command line has none. */
  scan?: { observedAt?: string; isStale: boolean; error?: string };
  /** What the last full read left out. */
  unread: readonly NotChecked[];
  /** Left out on the command line, which knows no config. */
  hasEncryptionKey?: boolean;
  /** Left out without a catalog. */
  catalog?: {
    entities: readonly AnnotatedEntity[];
    /** How many entities have objects here. Left out before the first read. */
    matched?: number;
  };
}
