/** Ends a pass with `Ready=False` and this reason. The object is tried again later. */
export class NotReadyError extends Error {
  constructor(readonly reason: string, message: string) {
    super(message);
  }
}
