import { createHash } from 'node:crypto';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join, posix } from 'node:path';
import { parseManifests } from '../kube/parseManifests';
import type { KubeObject, Manifests } from '../kube/types';

/** The URL under which the Flux and Argo CD stand-ins find the lab's "Git". Nothing ever connects to it. */
export const gitUrl = 'https://git.lab.invalid/platform.git';

/** The lab's "Git": each path holds a list of objects. Reading a path includes the paths below it. */
export class GitStore {
  readonly url = gitUrl;

  constructor(private readonly dir: string) {}

  /** Replaces what `path` holds. An empty list keeps the path, so that its objects get pruned. */
  write(path: string, manifests: Manifests): void {
    const file = join(this.dir, `${encodeURIComponent(normalize(path))}.json`);
    mkdirSync(this.dir, { recursive: true });
    writeFileSync(`${file}.new`, JSON.stringify(parseManifests(manifests)));
    renameSync(`${file}.new`, file);
  }

  remove(path: string): void {
    this.filesUnder(path).forEach(file => rmSync(file));
  }

  /** Gives `undefined` for a path that does not exist. */
  read(path: string): KubeObject[] | undefined {
    const files = this.filesUnder(path);
    return files.length === 0
      ? undefined
      : files.flatMap(file => JSON.parse(readFileSync(file, 'utf8')));
  }

  revision(): string {
    const hash = createHash('sha1');
    this.filesUnder('.').forEach(file =>
      hash.update(file).update(readFileSync(file)),
    );
    return hash.digest('hex');
  }

  onChange(listener: () => void): void {
    mkdirSync(this.dir, { recursive: true });
    watch(this.dir, (_event, file) => file?.endsWith('.json') && listener());
  }

  private filesUnder(path: string): string[] {
    mkdirSync(this.dir, { recursive: true });
    return readdirSync(this.dir)
      .filter(
        file =>
          file.endsWith('.json') &&
          decodeURIComponent(file).startsWith(normalize(path)),
      )
      .sort()
      .map(file => join(this.dir, file));
  }
}

/** With a slash at both ends, so that a prefix is always a parent. */
function normalize(path: string): string {
  return posix.join('/', path, '/');
}
