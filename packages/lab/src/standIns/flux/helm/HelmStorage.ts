import { gunzipSync, gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import type { KubeClient } from '../../../kube/KubeClient';
import { kinds } from '../../../kube/kinds';
import { parseManifests } from '../../../kube/parseManifests';
import type { KubeObject, ObjectRef } from '../../../kube/types';
import { sha256 } from '../../../util/sha256';
import { timestamp } from '../../../util/timestamp';
import { placeObject } from '../../runtime/placeObject';
import type { ReleaseTarget, Snapshot } from './types';

type ReleaseSecret = KubeObject & { data: { release: string } };

interface StoredRelease {
  name: string;
  namespace: string;
  version: number;
  info: {
    status: string;
    description?: string;
    first_deployed?: string;
    last_deployed?: string;
  };
  chart: { metadata: { name: string; version: string; appVersion?: string } };
  config?: object;
  manifest?: string;
}

export function configDigest(values: object): string {
  return `sha256:${sha256(
    dump(values, { sortKeys: true, noRefs: true, lineWidth: -1 }),
  )}`;
}

/** The Secrets in which Helm records a release's revisions. */
export class HelmStorage {
  constructor(
    private readonly client: KubeClient,
    private readonly target: ReleaseTarget,
  ) {}

  /** Latest first. */
  async revisions(): Promise<Snapshot[]> {
    const { name, storageNamespace: namespace } = this.target;
    const secrets = await this.client.list<ReleaseSecret>({
      ...kinds.secret,
      namespace,
      labelSelector: `owner=helm,name=${name}`,
    });
    return secrets
      .map(secret => toSnapshot(decode(secret)))
      .sort((a, b) => b.version - a.version);
  }

  /** What a revision's manifest lists, each object in its namespace. Hooks are not part of it. */
  async objectsOf(version: number): Promise<KubeObject[]> {
    const { client, target } = this;
    const secret = await client.get<ReleaseSecret>(this.secretOf(version));
    return Promise.all(
      parseManifests((secret && decode(secret).manifest) ?? '').map(object =>
        placeObject(
          client,
          object,
          object.metadata.namespace ?? target.namespace,
        ),
      ),
    );
  }

  async markFailed(version: number, description: string): Promise<void> {
    const ref = this.secretOf(version);
    const secret = await this.client.get<ReleaseSecret>(ref);
    if (!secret) return;
    const release = decode(secret);
    release.info = { ...release.info, status: 'failed', description };
    await this.client.patch(ref, {
      metadata: { labels: { status: 'failed' } },
      stringData: {
        release: gzipSync(JSON.stringify(release)).toString('base64'),
      },
    });
  }

  private secretOf(version: number): ObjectRef {
    const { name, storageNamespace: namespace } = this.target;
    return {
      ...kinds.secret,
      namespace,
      name: `sh.helm.release.v1.${name}.v${version}`,
    };
  }
}

function decode(secret: ReleaseSecret): StoredRelease {
  const zipped = Buffer.from(
    Buffer.from(secret.data.release, 'base64').toString(),
    'base64',
  );
  return JSON.parse(gunzipSync(zipped).toString());
}

function toSnapshot(release: StoredRelease): Snapshot {
  const { name, namespace, version, info, chart, config = {} } = release;
  return {
    apiVersion: 'v2',
    name,
    namespace,
    version,
    status: info.status,
    chartName: chart.metadata.name,
    chartVersion: chart.metadata.version,
    appVersion: chart.metadata.appVersion,
    digest: `sha256:${sha256(JSON.stringify(release))}`,
    configDigest: configDigest(config),
    firstDeployed: timestamp(info.first_deployed),
    lastDeployed: timestamp(info.last_deployed),
  };
}
