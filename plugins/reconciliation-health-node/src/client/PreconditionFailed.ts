import { formatRef, type Ref } from 'reconciliation-health-engine';

/**
 * The object is not what the write expected, so nothing was written.
 * @public
 */
export class PreconditionFailed extends Error {
  readonly name = 'PreconditionFailed';

  constructor(
    readonly ref: Ref,
    readonly reason: 'gone' | 'replaced' | 'changed',
    /** The JSON Pointer of the field that differs. */
    readonly path = '/metadata/uid',
  ) {
    const cause = {
      gone: 'no longer exists',
      replaced: `has been replaced by another object of the same name: ${path} differs`,
      changed: `has changed: ${path} no longer has the expected value`,
    }[reason];
    super(`${formatRef(ref)} ${cause}.`);
  }
}
