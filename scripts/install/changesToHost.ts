import { load } from 'js-yaml';

/** What a change of `yarn.lock` did to the host: a range that now means another version, or a further Backstage package. */
export function changesToHost(before: string, after: string): string[] {
  const [was, is] = [before, after].map(resolutionsIn);
  const moved = [...was]
    .filter(([range, version]) => is.get(range) !== version)
    .map(([range]) => `${range} is now ${is.get(range) ?? 'gone'}`);
  const known = new Set(was.values());
  const added = [...new Set(is.values())]
    .filter(version => version.startsWith('@backstage/') && !known.has(version))
    .map(version => `${version} was added`);
  return [...moved, ...added];
}

function resolutionsIn(lockfile: string): Map<string, string> {
  const entries = load(lockfile) as Record<string, { resolution?: string }>;
  return new Map(
    Object.entries(entries).flatMap(([ranges, { resolution }]) =>
      resolution ? ranges.split(', ').map(range => [range, resolution]) : [],
    ),
  );
}
