import type {
  EntityFinding,
  ExternalLink,
} from 'backstage-plugin-reconciliation-health-common';
import type { Ref } from 'reconciliation-health-engine';
import { type LinkTemplate, PLACEHOLDER } from '../config/readLinks';
import { matchesCode } from '../util/matchesCode';

interface Place {
  cluster: string;
  /** The entity's name. */
  entity: string;
}

function fill(
  { title, url }: LinkTemplate,
  values: Partial<Record<string, string>>,
): ExternalLink {
  return {
    title,
    url: url.replace(PLACEHOLDER, (_, name) =>
      encodeURIComponent(values[name] ?? ''),
    ),
  };
}

function valuesOf({ kind, namespace, name, cluster }: Ref, place: Place) {
  return {
    entity: place.entity,
    cluster: cluster ?? place.cluster,
    kind,
    namespace,
    name,
  };
}

const unlessEmpty = (links: ExternalLink[]) =>
  links.length > 0 ? links : undefined;

export function linksOfObject(
  templates: readonly LinkTemplate[],
  ref: Ref,
  place: Place,
): ExternalLink[] | undefined {
  return unlessEmpty(
    templates
      .filter(({ codes, kinds }) => !codes?.length && kinds?.includes(ref.kind))
      .map(one => fill(one, valuesOf(ref, place))),
  );
}

export function linksOfFinding(
  templates: readonly LinkTemplate[],
  finding: EntityFinding,
  entity: string,
): ExternalLink[] | undefined {
  const { code, chain, cluster, since = finding.firstSeenAt } = finding;
  const covers = (pattern: string) => matchesCode(pattern, code);
  return unlessEmpty(
    templates.flatMap(template => {
      const { codes = [], kinds = [] } = template;
      const subject = chain.find(
        ({ kind }) => kinds.length === 0 || kinds.includes(kind),
      );
      return subject && (codes.length === 0 || codes.some(covers))
        ? fill(template, {
            ...valuesOf(subject, { cluster, entity }),
            code,
            since,
          })
        : [];
    }),
  );
}
