import { type Ref, refKey } from './Ref';

/**
 * An object that a finding holds up, named so that it outlives pods, runs and retries.
 * @public
 */
export interface Suffering {
  /** Without a UID: a replacement under the same name is the same sufferer. */
  ref: Ref;
  /** What it cannot do. Trouble that stops nothing goes by the start of its code, such as `zombie`. */
  stops: string;
  /** The trouble is its own, and not only handed up to it as to a manager or a Service. */
  isCore: boolean;
  /** False for a cause outside the component, which stands in where no member is held up, and for a manager outside it. */
  isMember: boolean;
  /** A GitOps object or a Helm release, which suffers from all that it installs. */
  isManager?: boolean;
  /** From this time on, it may have gone without anyone's doing. */
  expiresAt?: string;
  /** How long its container last ran before it crashed. A new pod has to outlast that. */
  runMs?: number;
}

/**
 * What a scan proves of an object that has suffered.
 * @public
 */
export type Recovery =
  | {
      state: 'well';
      /** Its last crash, which a scan may have missed. */
      failedAt?: string;
    }
  /** Gone or switched off, and nothing wants it back. */
  | { state: 'removed' }
  /** Its controller is at work on it, which proves nothing either way. */
  | { state: 'busy'; why: string }
  | { state: 'unproven'; why: string };

const stopsWork = ({ stops }: Suffering) =>
  ['running', 'deleting', 'both'].includes(stops);

/**
 * Whether one can follow from the other, as a stuck deletion from a failure that was purged.
 * @public
 */
export function isRelatedSuffering(a: Suffering, b: Suffering): boolean {
  return (
    refKey(a.ref) === refKey(b.ref) &&
    (a.stops === b.stops || (stopsWork(a) && stopsWork(b)))
  );
}

/**
 * Whether two findings tell of the same trouble of one object.
 * @public
 */
export function isSameSuffering(a: Suffering, b: Suffering): boolean {
  return (
    a.isCore &&
    b.isCore &&
    (a.stops === b.stops || a.stops === 'both' || b.stops === 'both') &&
    isRelatedSuffering(a, b)
  );
}
