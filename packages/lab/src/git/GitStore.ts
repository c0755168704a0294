import { spawnSync } from 'node:child_process';
import { readFileSync, watch } from 'node:fs';
import { join, posix } from 'node:path';
import { parseManifests } from '../kube/parseManifests';
import type { KubeObject, Manifests } from '../kube/types';

/** The name never resolves. Stand-ins read the repository from disk, and real controllers through the lab's proxy. */
export const gitUrl = 'http://git.lab.invalid/platform.git';

const branch = 'refs/heads/main';
const separator = '---';

/** Keeps the machine's and the user's settings out. */
export const gitEnvironment = { GIT_CONFIG_NOSYSTEM: '1' };

/** A bare Git repository in which each path holds a list of objects. Reading a path includes the paths below it. */
export class GitStore {
  readonly url = gitUrl;
  private lastRead?: { revision: string; files: Map<string, string[]> };

  constructor(readonly dir: string, readonly binary: string) {}

  create(): void {
    this.run(['init', '--bare', '--template=', '--initial-branch=main']);
    this.run(['fast-import', '--quiet'], commitHeader('Start'));
  }

  /** Replaces what `path` holds. An empty list keeps the path, so that its objects get pruned. */
  write(path: string, manifests: Manifests): void {
    const file = `${folderOf(path)}objects.yaml`;
    // JSON is YAML, and one line for each object needs no parser to split.
    const lines = [
      separator,
      ...parseManifests(manifests).flatMap((object, index) =>
        index ? [separator, JSON.stringify(object)] : JSON.stringify(object),
      ),
    ];
    const content = lines.join('\n');
    this.commit(`Write ${file}`, files =>
      files.get(file)?.join('\n') === content
        ? []
        : [`M 644 inline ${JSON.stringify(file)}\n${data(`${content}\n`)}`],
    );
  }

  remove(path: string): void {
    this.commit(`Remove ${path}`, files =>
      [...files.keys()]
        .filter(file => file.startsWith(folderOf(path)))
        .map(file => `D ${JSON.stringify(file)}\n`),
    );
  }

  /** Gives `undefined` for a path that does not exist. */
  read(path: string, revision = this.revision()): KubeObject[] | undefined {
    const files = [...this.filesAt(revision)].filter(([file]) =>
      file.startsWith(folderOf(path)),
    );
    if (files.length === 0) return undefined;
    return files
      .flatMap(([, lines]) => lines)
      .filter(line => line !== separator)
      .map(line => JSON.parse(line));
  }

  /** The latest commit. */
  revision(): string {
    return readFileSync(join(this.dir, branch), 'utf8').trim();
  }

  onChange(listener: () => void): void {
    watch(
      join(this.dir, posix.dirname(branch)),
      (_event, file) => file === posix.basename(branch) && listener(),
    );
  }

  /** Git refuses a commit whose parent is not the latest, so writers in other processes cannot undo each other. */
  private commit(
    message: string,
    changesTo: (files: Map<string, string[]>) => string[],
  ): void {
    const parent = this.revision();
    const changes = changesTo(this.filesAt(parent));
    if (changes.length === 0) return;
    try {
      this.run(
        ['fast-import', '--quiet'],
        `${commitHeader(message)}from ${parent}\n${changes.join('')}`,
      );
    } catch (error) {
      if (this.revision() === parent) throw error;
      this.commit(message, changesTo);
    }
  }

  private filesAt(revision: string): Map<string, string[]> {
    if (this.lastRead?.revision === revision) return this.lastRead.files;
    const files = new Map<string, string[]>();
    const everyLine = this.run(['grep', '--null', '--text', '', revision]);
    for (const match of everyLine.split('\n').filter(Boolean)) {
      const [file, line] = match.slice(revision.length + 1).split('\0');
      files.set(file, [...(files.get(file) ?? []), line]);
    }
    this.lastRead = { revision, files };
    return files;
  }

  private run(args: string[], input?: string): string {
    const { status, stdout, stderr, error } = spawnSync(
      this.binary,
      [
        '-c',
        'core.filesRefLockTimeout=10000',
        `--git-dir=${this.dir}`,
        ...args,
      ],
      { input, encoding: 'utf8', maxBuffer: Infinity, env: gitEnvironment },
    );
    const foundNothing = args[0] === 'grep' && status === 1;
    if (status === 0 || foundNothing) return stdout;
    throw new Error(`git ${args[0]} failed: ${error?.message ?? stderr}`);
  }
}

function commitHeader(message: string): string {
  const now = Math.floor(Date.now() / 1000);
  return `commit ${branch}\ncommitter Lab <lab@lab.invalid> ${now} +0000\n${data(
    message,
  )}`;
}

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

/** With a slash at its end, so that a prefix is always a parent. The root is empty. */
function folderOf(path: string): string {
  return posix.join('/', path, '/').slice(1);
}
