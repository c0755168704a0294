import { isDeepStrictEqual } from 'node:util';
import { slimObject, watchedKinds } from 'reconciliation-health-engine';

/** Takes a watcher's place. `read` gives the cluster's manifests, an error, or `{ unread: [kind], objects }`. */
export function standInWatcher(read) {
  let held = new Map();
  return {
    start() {},
    stop() {},
    confirm() {},
    setFallbackNamespaces() {},
    snapshot: () => ({ objects: [...held.values()] }),
    state() {
      const content = read();
      return {
        synced: true,
        observedAt: new Date(Date.now()),
        error: content instanceof Error ? content.message : undefined,
      };
    },
    takeChanges() {
      const content = read();
      const { unread = [], objects: all = unread.length > 0 ? [] : content } =
        content;
      const before = held;
      held = new Map(
        all
          .flat()
          .map(slimObject)
          .filter(({ kind }) => !unread.includes(kind))
          .map(one => [
            one.key,
            isDeepStrictEqual(before.get(one.key), one)
              ? before.get(one.key)
              : one,
          ]),
      );
      const keys = [...before.keys(), ...held.keys()].filter(
        key => before.get(key) !== held.get(key),
      );
      return {
        objects: new Map(keys.map(key => [key, held.get(key)])),
        coverage: watchedKinds.map(({ group, kind }) =>
          unread.includes(kind)
            ? { group, kind, namespaces: [], reason: 'Forbidden.' }
            : { group, kind, namespaces: 'all' },
        ),
      };
    },
  };
}
