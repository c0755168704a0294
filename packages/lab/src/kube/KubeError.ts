/** The API server's refusal of a request. */
export class KubeError extends Error {
  readonly name = 'KubeError';

  constructor(readonly statusCode: number, message: string) {
    super(message);
  }
}

/** For `catch`: turns the given refusals into `undefined`. */
export function ignoreStatus(...statusCodes: number[]) {
  return (error: unknown): undefined => {
    if (error instanceof KubeError && statusCodes.includes(error.statusCode))
      return undefined;
    throw error;
  };
}
