export class ToolsUnavailableError extends Error {
  readonly name = 'ToolsUnavailableError';

  constructor(readonly missing: string[], reason: string) {
    super(`Cannot provide ${missing.join(', ')}: ${reason}`);
  }
}
