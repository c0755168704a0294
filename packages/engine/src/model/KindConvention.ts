import type { PatchOperation } from './PatchOperation';
import type { GroupKind } from './Ref';

/**
 * Holds when a condition has a status, or a status field has one of some values.
 * @public
 */
export type StatusTest =
  | { condition: string; status?: string; reasons?: string[] }
  | {
      /** A dotted path below `status`, such as `phase`. */ field: string;
      values: string[];
    };

/**
 * What a custom kind's status means, as its operator's documentation says. Any one test of a list is enough.
 * @public
 */
export interface KindConvention extends GroupKind {
  healthy?: StatusTest[];
  failed?: StatusTest[];
  progressing?: StatusTest[];
  deleted?: StatusTest[];
  /** Only settings: it never gets a status, and holds no data. */
  passive?: boolean;
  /** Set for a kind whose controller takes part in its own deletion. It needs `deleted` too. */
  cooperative?: CooperativeKind;
}

/** @public */
export interface CooperativeKind {
  /** Makes the controller stop updating and remove what it created. */
  markDeleting: PatchOperation[];
  holdsData: boolean;
  /** Without it, an object that holds data is never removed. */
  data?: CooperativeData;
}

/** @public */
export interface CooperativeData {
  /** On the object: makes its data outlive it. */
  retain: PatchOperation[];
  /** The cluster-scoped object that stands for the data, as a volume does for a claim's. */
  record: GroupKind & {
    /** The status field of the holder that names its record. */
    nameField: string;
    /** The JSON Pointer at which the record holds its holder's UID. */
    holderUidPath: string;
    /** The record's status field with the size. */
    sizeField?: string;
    unbound: StatusTest[];
    /** `{{namespace}}` and `{{name}}` in a value stand for the next holder's. */
    reserve: PatchOperation[];
    unreserve: PatchOperation[];
    /** Makes the controller destroy the data and then remove the record. */
    purge: PatchOperation[];
  };
}
