import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Container } from './types';

/** From a pod's volume name to the directory of its PersistentVolume. */
export type VolumeDirectories = Map<string, string>;

export function writeMountedFile(
  container: Container,
  volumes: VolumeDirectories,
  path: string,
  content: string,
): void {
  const { file, readOnly } = locate(container, volumes, path);
  if (readOnly) throw new Error(`${path}: Read-only file system`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export function hasMountedFile(
  container: Container,
  volumes: VolumeDirectories,
  path: string,
): boolean {
  return existsSync(locate(container, volumes, path).file);
}

export function readMountedFile(
  container: Container,
  volumes: VolumeDirectories,
  path: string,
): string {
  const { file } = locate(container, volumes, path);
  if (!existsSync(file)) throw new Error(`${path}: No such file or directory`);
  return readFileSync(file, 'utf8');
}

function locate(
  container: Container,
  volumes: VolumeDirectories,
  path: string,
) {
  // Resolving first keeps ".." from leaving the volume.
  const absolute = posix.resolve('/', path);
  const [mount] = (container.volumeMounts ?? [])
    .filter(({ mountPath }) => absolute.startsWith(posix.join(mountPath, '/')))
    .sort((a, b) => b.mountPath.length - a.mountPath.length);
  const directory = mount && volumes.get(mount.name);
  if (!directory) throw new Error(`${path}: not on a mounted claim`);
  return {
    file: join(
      directory,
      mount.subPath ?? '',
      posix.relative(mount.mountPath, absolute),
    ),
    readOnly: mount.readOnly,
  };
}
