import type { GroupKind } from '../model/Ref';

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
}
