import { ServerResponse } from 'node:http';
import type { KubeObject } from 'reconciliation-health-lab';
import { kinds, waitFor } from 'reconciliation-health-lab';
import type { RecordedResource } from '../../snapshot/Recording';
import { serveRecording } from '../../snapshot/serveRecording';
import type { Scope } from '../../util/Scope';
import { ClusterAccess } from '../Bench';
import { firstPodOf } from './manifests';
import {
  Component,
  COMPONENTS_PER_TEAM,
  SHARED_NAMESPACE,
  teamTag,
} from './naming';
import { podStatus } from './statuses';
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

export interface Replay {
  cluster: ClusterAccess;
  /** Tells the watch of pods that the component's first pod has begun to crash. */
  crash(component: Component): Promise<void>;
  /** The next watch of pods, and all after it, will never end. Resolves as the first of those begins. */
  hang(): Promise<void>;
}

const PODS = '/api/v1/pods';

/** Serves a fleet of any size on loopback, by repeating the sample's first team. */
export async function serveReplay(
  scope: Scope,
  { resources, items }: Sample,
  shape: ReplayShape,
): Promise<Replay> {
  const collections = new Map(
    resources.map((one, index) => [pathOf(one), repeat(items[index], shape)]),
  );
  const recording = { recordedAt: '', resources, objects: [] };
  const list = ({ pathname, searchParams }: URL) => {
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
  };

  let podWatch: ServerResponse | undefined;
  let onHang: (() => void) | undefined;
  const url = await serveRecording(
    scope,
    recording,
    list,
    ({ pathname }, response) => {
      if (pathname !== PODS) return false;
      podWatch = response;
      onHang?.();
      return Boolean(onHang);
    },
  );
  return {
    cluster: { url, token: 'unused', skipTLSVerify: true },
    hang: () =>
      new Promise(resolve => {
        onHang = resolve;
      }),
    async crash(component) {
      const { name } = firstPodOf(component);
      const pod: KubeObject = JSON.parse(
        collections.get(PODS)?.textOf(name) ?? '',
      );
      const object = {
        ...pod,
        ...kinds.pod,
        metadata: { ...pod.metadata, resourceVersion: String(Date.now()) },
        status: podStatus(component, 'crashing'),
      };
      const open = await waitFor(
        'a watch of pods',
        () => podWatch?.writableEnded === false && podWatch,
      );
      open.write(`${JSON.stringify({ type: 'MODIFIED', object })}\n`);
    },
  };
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
    textOf(name: string) {
      const [tag] = /b\d{5}/.exec(name) ?? [];
      return repeated
        .map(parts => parts.join(tag))
        .find(text => text.includes(`"name":"${name}"`));
    },
    textAt: (index: number) =>
      index < copies
        ? repeated[index % repeated.length].join(
            teamTag(Math.floor(index / repeated.length)),
          )
        : single[index - copies],
  };
}
