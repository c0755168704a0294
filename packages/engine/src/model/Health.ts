/** @public */
export type Health =
  | 'healthy'
  | 'progressing'
  | 'degraded'
  | 'suspended'
  | 'deleting'
  | 'unknown';

const worstFirst: readonly Health[] = [
  'deleting',
  'degraded',
  'unknown',
  'progressing',
  'suspended',
  'healthy',
];

/**
 * The health of a whole, given that of its parts. Having no part is `unknown`.
 * @public
 */
export function worstHealth(parts: readonly Health[]): Health {
  return worstFirst.find(health => parts.includes(health)) ?? 'unknown';
}
