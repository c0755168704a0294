/** Its message never quotes the text, which may be a Secret's. */
export class MalformedText extends Error {
  constructor(message: string, readonly offset: number) {
    super(message);
  }
}
