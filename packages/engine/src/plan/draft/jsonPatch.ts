import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';

/** Makes a patch fail on any other object of the same name. A file without UIDs can only test the name. */
export function testIdentity({ uid, name }: ClusterObject): PatchOperation {
  return uid
    ? { op: 'test', path: '/metadata/uid', value: uid }
    : { op: 'test', path: '/metadata/name', value: name };
}

export function annotationPath(key: string): string {
  return `/metadata/annotations/${key
    .replaceAll('~', '~0')
    .replaceAll('/', '~1')}`;
}

export function setAnnotations(
  annotations: Record<string, string | undefined>,
): PatchOperation[] {
  return Object.entries(annotations).flatMap(([key, value]) =>
    value === undefined
      ? []
      : [
          {
            op: 'add',
            path: annotationPath(key),
            value,
          },
        ],
  );
}
