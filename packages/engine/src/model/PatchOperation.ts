/**
 * A JSON Patch operation. An `add` may name a path whose parents do not exist yet; whoever sends it creates them.
 * @public
 */
export interface PatchOperation {
  op: 'test' | 'add' | 'replace' | 'remove';
  path: string;
  value?: unknown;
}
