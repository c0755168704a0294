export function parseQuantity(text: string | undefined): number | undefined {
  const [, digits, unit = ''] = /^([\d.]+)([a-zA-Z]*)$/.exec(text ?? '') ?? [];
  const factor = new Map([
    ['', 1],
    ['n', 1e-9],
    ['u', 1e-6],
    ['m', 1e-3],
    ['k', 1e3],
    ['M', 1e6],
    ['G', 1e9],
    ['Ki', 1024],
    ['Mi', 2 ** 20],
    ['Gi', 2 ** 30],
  ]).get(unit);
  return digits && factor ? Number(digits) * factor : undefined;
}
