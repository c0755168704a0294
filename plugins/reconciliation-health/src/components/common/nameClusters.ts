/** `cluster hub`, or `clusters hub and east`. */
export function nameClusters(names: string[]): string {
  return names.length > 1
    ? `clusters ${names.slice(0, -1).join(', ')} and ${names.at(-1)}`
    : `cluster ${names[0]}`;
}
