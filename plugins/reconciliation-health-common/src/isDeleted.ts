/**
 * The `unknownReason` of a component that was deleted, and of which nothing is left to have a health.
 *
 * @public
 */
export const IS_DELETED = 'It is deleted.';
