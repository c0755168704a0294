/** A time as Kubernetes writes it, in whole seconds. */
export function timestamp(time: number | string = Date.now()): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
