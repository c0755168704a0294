import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { ignoreStatus, KubeError } from './KubeError';
import { refOf } from './refOf';
import type {
  AnyObject,
  Connection,
  Kind,
  KubeObject,
  ListQuery,
  ObjectRef,
} from './types';

interface RequestOptions {
  method?: string;
  body?: unknown;
  contentType?: string;
  accept?: string;
}

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
}

export interface DeleteOptions {
  /** Defaults to Background, as with kubectl. */
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  gracePeriodSeconds?: number;
  preconditions?: { uid?: string; resourceVersion?: string };
}

/** A client for any kind. Unlike the official one it loads under CommonJS, and in milliseconds. */
export class KubeClient {
  private readonly agent: Agent;
  private readonly resources = new Map<string, Resource>();

  constructor(
    readonly connection: Connection,
    /** The user to impersonate. */
    readonly user?: string,
  ) {
    this.agent = new Agent({
      ca: Buffer.from(connection.caData, 'base64'),
      keepAlive: true,
    });
  }

  async get<T extends AnyObject = KubeObject>(
    ref: ObjectRef,
  ): Promise<T | undefined> {
    return this.pathOf(ref)
      .then(path => this.json<T>(path))
      .catch(ignoreStatus(404));
  }

  async list<T extends AnyObject = KubeObject>(query: ListQuery): Promise<T[]> {
    return (await this.listWithVersion<T>(query)).items;
  }

  async listWithVersion<T extends AnyObject>(query: ListQuery) {
    const { apiVersion, kind, labelSelector = '', fieldSelector = '' } = query;
    const list = await this.json<{
      items: T[];
      metadata: { resourceVersion: string };
    }>(
      `${await this.pathOf(query)}?${new URLSearchParams({
        labelSelector,
        fieldSelector,
      })}`,
    );
    return {
      items: list.items.map(item => ({ ...item, apiVersion, kind })),
      resourceVersion: list.metadata.resourceVersion,
    };
  }

  /** A forced server-side apply. */
  async apply(
    object: AnyObject,
    fieldManager = 'lab',
    options: { dryRun?: boolean } = {},
  ): Promise<KubeObject> {
    const query = `force=true&fieldManager=${fieldManager}${
      options.dryRun ? '&dryRun=All' : ''
    }`;
    return this.json(`${await this.pathOf(refOf(object))}?${query}`, {
      method: 'PATCH',
      body: object,
      contentType: 'application/apply-patch+yaml',
    });
  }

  async create(object: AnyObject): Promise<KubeObject> {
    const { apiVersion, kind, metadata } = object;
    const path = await this.pathOf({
      apiVersion,
      kind,
      namespace: metadata.namespace ?? 'default',
    });
    return this.json(path, { method: 'POST', body: object });
  }

  /** A JSON merge patch. */
  async patch<T extends AnyObject = KubeObject>(
    ref: ObjectRef,
    patch: object,
    subresource?: 'status',
  ): Promise<T> {
    return this.json(
      `${await this.pathOf(ref)}${subresource ? `/${subresource}` : ''}`,
      {
        method: 'PATCH',
        body: patch,
        contentType: 'application/merge-patch+json',
      },
    );
  }

  /** Fails with 409 if the object has changed since it was read. */
  async update<T extends AnyObject>(object: T): Promise<T> {
    return this.json(await this.pathOf(refOf(object)), {
      method: 'PUT',
      body: object,
    });
  }

  /** Writes the object's whole status, unless another object has taken its name. */
  async saveStatus(object: AnyObject): Promise<void> {
    await this.text(`${await this.pathOf(refOf(object))}/status`, {
      method: 'PATCH',
      contentType: 'application/json-patch+json',
      body: [
        { op: 'test', path: '/metadata/uid', value: object.metadata.uid },
        { op: 'add', path: '/status', value: object.status },
      ],
    });
  }

  /** Does not wait, and accepts an object that is already gone. */
  async delete(ref: ObjectRef, options: DeleteOptions = {}): Promise<void> {
    const body = { propagationPolicy: 'Background', ...options };
    await this.pathOf(ref)
      .then(path => this.json(path, { method: 'DELETE', body }))
      .catch(ignoreStatus(404));
  }

  async isNamespaced(kind: Kind): Promise<boolean> {
    return (await this.resourceOf(kind)).namespaced;
  }

  async pathOf(
    target: Kind & { namespace?: string; name?: string },
  ): Promise<string> {
    const resource = await this.resourceOf(target);
    const namespace = target.namespace ?? (target.name && 'default');
    return [
      groupPath(target.apiVersion),
      ...(resource.namespaced && namespace ? ['namespaces', namespace] : []),
      resource.name,
      ...(target.name ? [encodeURIComponent(target.name)] : []),
    ].join('/');
  }

  async json<T>(path: string, options?: RequestOptions): Promise<T> {
    return JSON.parse(await this.text(path, options));
  }

  async text(path: string, options?: RequestOptions): Promise<string> {
    return text(await this.stream(path, options));
  }

  async stream(
    path: string,
    options: RequestOptions = {},
  ): Promise<IncomingMessage> {
    const { method = 'GET', body, contentType = 'application/json' } = options;
    const payload = body === undefined ? '' : JSON.stringify(body);
    const headers = {
      authorization: `Bearer ${this.connection.token}`,
      ...(this.user && { 'impersonate-user': this.user }),
      ...(options.accept && { accept: options.accept }),
      'content-type': contentType,
      'content-length': Buffer.byteLength(payload),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(
        this.connection.url + path,
        { method, headers, agent: this.agent },
        resolve,
      )
        .on('error', reject)
        .end(payload);
    });
    const statusCode = response.statusCode ?? 0;
    if (statusCode < 300) return response;
    const answer = await text(response);
    const isStatus = response.headers['content-type'] === 'application/json';
    throw new KubeError(
      statusCode,
      isStatus ? JSON.parse(answer).message : answer,
    );
  }

  /** Drops the connections kept open. The client stays usable. */
  disconnect(): void {
    this.agent.destroy();
  }

  private async resourceOf({ apiVersion, kind }: Kind): Promise<Resource> {
    const key = `${apiVersion}/${kind}`;
    if (!this.resources.has(key)) {
      const served = await this.json<{ resources: Resource[] }>(
        groupPath(apiVersion),
      ).catch(ignoreStatus(404));
      for (const resource of served?.resources ?? []) {
        if (!resource.name.includes('/'))
          this.resources.set(`${apiVersion}/${resource.kind}`, resource);
      }
    }
    const resource = this.resources.get(key);
    if (!resource)
      throw new KubeError(
        404,
        `no matches for kind "${kind}" in version "${apiVersion}"`,
      );
    return resource;
  }
}

function groupPath(apiVersion: string): string {
  return apiVersion.includes('/')
    ? `/apis/${apiVersion}`
    : `/api/${apiVersion}`;
}
