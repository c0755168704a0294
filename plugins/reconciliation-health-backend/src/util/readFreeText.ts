import { InputError } from '@backstage/errors';

/** Checks what a request's schema cannot. `name` is what errors call it. */
export function readFreeText(given: string, name: string): string {
  const text = given.trim();
  if (!text) throw new InputError(`Give a ${name}.`);
  if (/[^\P{Cc}\t\r\n]/u.test(text))
    throw new InputError(`The ${name} must not contain control characters.`);
  return text;
}
