import { digestOfName } from '../../model/Reference';
import { shared } from '../../model/util/shared';
import { isRecord, type Reader } from './readers';

const MAX_SHARED_LENGTH = 4000;

/** Tells whether a value has changed, and nothing more. */
export const digest: Reader<number> = value =>
  value === undefined || value === null
    ? undefined
    : digestOfName(JSON.stringify(value));

/** A digest of each field, as `name=digest` lines in one text. */
export function fieldDigests(...except: string[]): Reader<string> {
  return value =>
    isRecord(value)
      ? shared(
          Object.keys(value)
            .filter(name => value[name] !== undefined && !except.includes(name))
            .sort()
            .map(name => `${name}=${digest(value[name])}`)
            .join('\n'),
          MAX_SHARED_LENGTH,
        )
      : undefined;
}
