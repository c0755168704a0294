import type { KubeObject } from 'reconciliation-health-lab';
import type { RecordedResource } from '../../snapshot/Recording';
import { serveRecording } from '../../snapshot/serveRecording';
import type { Scope } from '../../util/Scope';
import { COMPONENTS_PER_TEAM, SHARED_NAMESPACE, teamTag } from './naming';
import { pathOf } from './watchedResources';

const FIRST_TAG = teamTag(0);
const ANY_TAG = /-b\d{5}\b/;

/** For each resource, its items as the lab's API server gave them. */
export interface Sample {
  resources: RecordedResource[];
  items: KubeObject[][];
}

export interface ReplayShape {
  components: number;
  oneNamespace?: boolean;
}

/** Serves a fleet of any size on loopback, by repeating the sample's first team. Gives its URL. */
export function serveReplay(
  scope: Scope,
  { resources, items }: Sample,
  shape: ReplayShape,
): Promise<string> {
  const collections = new Map(
    resources.map((one, index) => [pathOf(one), repeat(items[index], shape)]),
  );
  const recording = { recordedAt: '', resources, objects: [] };
  return serveRecording(scope, recording, ({ pathname, searchParams }) => {
    const collection = collections.get(pathname);
    if (!collection || searchParams.has('watch')) return undefined;
    const start = Number(searchParams.get('continue'));
    const limit = Number(searchParams.get('limit') ?? Infinity);
    const end = Math.min(start + limit, collection.size);
    const metadata = JSON.stringify({
      resourceVersion: '1',
      continue: end < collection.size ? String(end) : undefined,
    });
    const page = Array.from({ length: end - start }, (_, offset) =>
      collection.textAt(start + offset),
    );
    return `{"metadata":${metadata},"items":[${page.join()}]}`;
  });
}

function repeat(
  items: KubeObject[],
  { components, oneNamespace }: ReplayShape,
) {
  const single: string[] = [];
  const repeated: string[][] = [];
  const moved = (text: string) =>
    oneNamespace
      ? text.replaceAll(`team-${FIRST_TAG}`, SHARED_NAMESPACE)
      : text;
  for (const item of items) {
    const identity = moved(`${item.metadata.namespace}/${item.metadata.name}`);
    if (identity.includes(FIRST_TAG)) {
      const text = moved(JSON.stringify(item)).replace(
        /("uid":"[^"]+)[^"]{6}"/g,
        `$1${FIRST_TAG}"`,
      );
      repeated.push(text.split(FIRST_TAG));
    } else if (!ANY_TAG.test(identity)) {
      single.push(moved(JSON.stringify(item)));
    }
  }
  const copies = (repeated.length * components) / COMPONENTS_PER_TEAM;
  return {
    size: copies + single.length,
    textAt: (index: number) =>
      index < copies
        ? repeated[index % repeated.length].join(
            teamTag(Math.floor(index / repeated.length)),
          )
        : single[index - copies],
  };
}
