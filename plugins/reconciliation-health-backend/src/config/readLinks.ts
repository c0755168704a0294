import type { Config } from '@backstage/config';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';

export interface LinkTemplate {
  title: string;
  url: string;
  /** It is shown on findings with one of these codes. `pod.*` stands for all that begin so. */
  codes?: string[];
  /** Alone, it is shown on objects of these kinds and on the findings that lead through one. With `codes`, it picks the object. */
  kinds?: string[];
}

export const PLACEHOLDER = /\{(\w+)\}/g;

export const placeholders = [
  'cluster',
  'entity',
  'kind',
  'namespace',
  'name',
  'code',
  'since',
] as const;

function checkUrl(url: string, path: string): void {
  const unknown = [...url.matchAll(PLACEHOLDER)].find(
    ([, name]) => !placeholders.some(known => known === name),
  );
  if (unknown)
    throw invalidConfig(
      path,
      `unknown placeholder ${unknown[0]}, expected one of ${placeholders.join(
        ', ',
      )}`,
    );
  // Anything else comes from a cluster or the catalog, and must not choose where a link leads.
  const origin = /^https?:\/\/[^/?#]+/
    .exec(url)?.[0]
    .replaceAll('{cluster}', 'cluster');
  if (!origin || origin.includes('{') || !URL.canParse(origin))
    throw invalidConfig(
      path,
      'expected an http or https URL, with no placeholder but {cluster} in its host',
    );
}

export function readLinks(config: Config, root: string): LinkTemplate[] {
  return (config.getOptionalConfigArray('links') ?? []).map((entry, index) => {
    const path = `${root}.links[${index}]`;
    refuseUnknownKeys(entry, path, ['title', 'url', 'codes', 'kinds']);
    const link = {
      title: entry.getString('title'),
      url: entry.getString('url'),
      codes: entry.getOptionalStringArray('codes'),
      kinds: entry.getOptionalStringArray('kinds'),
    };
    if (!link.codes?.length && !link.kinds?.length)
      throw invalidConfig(
        path,
        "say where it is shown: give 'codes', 'kinds' or both",
      );
    checkUrl(link.url, `${path}.url`);
    return link;
  });
}
