/** One spelling for each server URL. Any other name is left as it is. */
export function normalizeAlias(alias: string): string {
  if (!/^https?:\/\//i.test(alias) || !URL.canParse(alias)) return alias;
  const { origin, pathname } = new URL(alias);
  return origin + pathname.replace(/\/+$/, '');
}

/** Argo CD's names for the cluster that it runs in, whichever that is. */
export function isLocalAlias(alias: string): boolean {
  return /^(in-cluster|https:\/\/kubernetes\.default(\.svc(\.cluster\.local)?)?)$/.test(
    normalizeAlias(alias),
  );
}
