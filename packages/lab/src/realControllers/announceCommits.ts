import { ignoreStatus } from '../kube/KubeError';
import { refOf } from '../kube/refOf';
import type { StandInContext } from '../standIns/runtime/StandInContext';
import { waitFor } from '../util/waitFor';
import { conventionsOf, type GitOpsTool } from './gitOpsTools';

/** Does what a Git host's webhook would: has the tool fetch each commit at once. */
export function announceCommits(
  { client, git }: StandInContext,
  tool: GitOpsTool,
): void {
  const { fetcher, refresh } = conventionsOf[tool];
  let announced = git.revision();
  let queue: Promise<unknown> = Promise.resolve();

  async function announce(): Promise<true> {
    const revision = git.revision();
    if (revision === announced) return true;
    const metadata = { annotations: refresh(revision) };
    for (const object of await client.list(fetcher)) {
      if (JSON.stringify(object.spec ?? {}).includes(git.url))
        await client
          .patch(refOf(object), { metadata })
          .catch(ignoreStatus(404));
    }
    announced = revision;
    return true;
  }

  git.onChange(() => {
    queue = queue
      .then(() => waitFor(`a commit to be announced to ${tool}`, announce))
      .catch(console.error);
  });
}
