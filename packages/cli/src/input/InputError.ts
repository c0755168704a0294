/** Something that the user can put right. Its message is all that they see. */
export class InputError extends Error {
  readonly name = 'InputError';
}
