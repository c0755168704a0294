export function splitApiVersion(apiVersion: string): {
  group: string;
  version: string;
} {
  const [version, group = ''] = apiVersion.split('/').reverse();
  return { group, version };
}

export function joinApiVersion(
  group: string | undefined,
  version: string,
): string {
  return group ? `${group}/${version}` : version;
}
