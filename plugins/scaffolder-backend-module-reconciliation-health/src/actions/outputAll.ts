export function outputAll<T extends object>(
  ctx: { output<K extends keyof T>(name: K, value: T[K]): void },
  outputs: T,
): void {
  for (const name of Object.keys(outputs) as (keyof T)[])
    ctx.output(name, outputs[name]);
}
