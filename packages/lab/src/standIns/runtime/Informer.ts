import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from '../../kube/KubeClient';
import type { AnyObject, Kind } from '../../kube/types';
import { messageOf } from '../../util/messageOf';

type Listener<T> = (object: T, isDeleted: boolean) => void;

export function keyOf({
  namespace,
  name,
}: {
  namespace?: string;
  name: string;
}): string {
  return `${namespace ?? ''}/${name}`;
}

/** Follows every object of one kind: lists, watches, and lists again when the watch ends. */
export class Informer<T extends AnyObject> {
  private readonly objects = new Map<string, T>();
  private readonly listeners: Listener<T>[] = [];

  constructor(
    private readonly client: KubeClient,
    private readonly kind: Kind,
  ) {
    this.follow();
  }

  all(): T[] {
    return [...this.objects.values()];
  }

  /** Also calls the listener for each object already known. */
  onChange(listener: Listener<T>): void {
    this.listeners.push(listener);
    this.objects.forEach(object => listener(object, false));
  }

  private async follow(): Promise<void> {
    for (let failures = 0; ; failures++) {
      try {
        const resourceVersion = await this.list();
        failures = 0;
        await this.watch(resourceVersion);
      } catch (error) {
        if (failures === 0)
          console.error(`Watching ${this.kind.kind}: ${messageOf(error)}`);
      }
      await sleep(Math.min(250 * 2 ** failures, 2000));
    }
  }

  private async list(): Promise<string> {
    const { items, resourceVersion } = await this.client.listWithVersion<T>(
      this.kind,
    );
    const uids = new Set(items.map(item => item.metadata.uid));
    this.all()
      .filter(known => !uids.has(known.metadata.uid))
      .forEach(gone => this.record(gone, true));
    items.forEach(item => this.record(item, false));
    return resourceVersion;
  }

  private async watch(resourceVersion: string): Promise<void> {
    const path = await this.client.pathOf(this.kind);
    const input = await this.client.stream(
      `${path}?watch=true&resourceVersion=${resourceVersion}`,
    );
    try {
      for await (const line of createInterface({ input })) {
        const { type, object } = JSON.parse(line);
        if (type === 'ERROR') return;
        this.record(object, type === 'DELETED');
      }
    } finally {
      input.destroy();
    }
  }

  private record(object: T, isDeleted: boolean): void {
    const key = keyOf(object.metadata);
    if (isDeleted) this.objects.delete(key);
    else this.objects.set(key, object);
    for (const listener of this.listeners) {
      try {
        listener(object, isDeleted);
      } catch (error) {
        console.error(`${this.kind.kind} ${key}: ${messageOf(error)}`);
      }
    }
  }
}
