import type { Commit } from '../../model/Change';
import { code } from '../../model/util/wording';

const HASH = /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/;

/** By a word in the host's name. Any other host may run anything, and gets no link. */
const COMMIT_PATHS: [RegExp, string][] = [
  [/(?:^|[.-])gitlab[.-]/, '-/commit'],
  [/^bitbucket\.org$/, 'commits'],
  [
    /(?:^|[.-])(?:github|gitea|forgejo)[.-]|^codeberg\.org$|^dev\.azure\.com$/,
    'commit',
  ],
];

/** `https://host/path`, `ssh://user@host:port/path` or `user@host:path`. Credentials are left behind. */
const REPOSITORY =
  /^(?:(https?|ssh):\/\/)?(?:[^/]*@)?([a-z0-9.-]+)(:\d+(?=\/))?[:/]([\w.~%/-]+?)(?:\.git)?\/?$/i;

function pageOf(repository: string, hash: string): string | undefined {
  const [, scheme = 'ssh', host, port = '', path] =
    REPOSITORY.exec(repository) ?? [];
  const commits = COMMIT_PATHS.find(([pattern]) =>
    pattern.test(host?.toLowerCase()),
  )?.[1];
  if (!commits) return undefined;
  const origin =
    scheme === 'ssh' ? `https://${host}` : `${scheme}://${host}${port}`;
  return `${origin}/${path}/${commits}/${hash}`;
}

/** Reads a hash, a version, or Flux's `main@sha1:hash` and its older `main/hash`. */
export function commitOf(
  revision: string | undefined,
  repository: string | undefined,
): Commit | undefined {
  if (!revision) return undefined;
  const hash = /(?:^|sha1:|\/)([0-9a-f]{40})$/.exec(revision)?.[1];
  const url = hash && repository && pageOf(repository, hash);
  return { id: hash ?? revision, ...(url && { url }) };
}

/**
 * A hash as Git shortens it. A version stays whole.
 * @public
 */
export function shortRevision(id: string): string {
  return HASH.test(id)
    ? id.slice(0, 7)
    : id.replace(/(sha256:[0-9a-f]{12})[0-9a-f]+$/, '$1');
}

export function namedCommit({ id }: Commit): string {
  return `${HASH.test(id) ? 'commit' : 'revision'} ${code(shortRevision(id))}`;
}
