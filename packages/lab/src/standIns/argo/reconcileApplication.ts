import { kinds } from '../../kube/kinds';
import type { Kind } from '../../kube/types';
import { timestamp } from '../../util/timestamp';
import type { StandInContext } from '../runtime/StandInContext';
import { cascade, isResourcesFinalizer } from './cascade';
import { compare, toResourceStatus } from './compare';
import { argoNamespace, localServer } from './conventions';
import { healthOf, worstHealth } from './healthOf';
import { advanceOperation, automatedOperation } from './sync';
import type { Application, ApplicationDraft } from './types';

/** `follow` is told of each kind whose changes must start another pass. */
export async function reconcileApplication(
  context: StandInContext,
  read: Application,
  follow: (kind: Kind) => void,
): Promise<void> {
  const app: ApplicationDraft = structuredClone({
    ...read,
    status: read.status ?? {},
  });
  const { client, git } = context;
  const { metadata, spec, status } = app;
  const letGo = () => {
    metadata.finalizers = metadata.finalizers?.filter(
      finalizer => !isResourcesFinalizer(finalizer),
    );
  };

  if (
    spec.destination.server !== localServer &&
    spec.destination.name !== 'in-cluster'
  ) {
    const cluster = spec.destination.server ?? spec.destination.name;
    reportError(
      app,
      'InvalidSpecError',
      `error getting cluster: cluster "${cluster}" not found`,
    );
    if (metadata.deletionTimestamp) letGo();
  } else if (
    !(await client.get({
      ...kinds.appProject,
      namespace: argoNamespace,
      name: spec.project,
    }))
  ) {
    if (metadata.deletionTimestamp) {
      reportError(
        app,
        'DeletionError',
        `error getting app project "${spec.project}": appproject.argoproj.io "${spec.project}" not found`,
      );
    } else {
      reportError(
        app,
        'InvalidSpecError',
        `Application referencing project ${spec.project} which does not exist`,
      );
    }
  } else {
    const { repoURL, path = '.' } = spec.source ?? {};
    const revision = git.revision();
    const inGit = repoURL === git.url ? git.read(path) : undefined;
    const members = await compare(client, app, inGit ?? []);
    members.forEach(({ object }) => follow(object));

    if (inGit) {
      status.conditions = undefined;
      status.sync = {
        status: members.every(member => member.isSynced)
          ? 'Synced'
          : 'OutOfSync',
        revision,
      };
      status.resources = members.map(member => toResourceStatus(app, member));
      app.operation ??= automatedOperation(app, members, revision);
    } else {
      const cause =
        repoURL === git.url
          ? `${path}: app path does not exist`
          : 'repository not found';
      reportError(
        app,
        'ComparisonError',
        `Failed to load target state: failed to generate manifest: ${cause}`,
      );
    }
    status.health = {
      status: worstHealth(members.map(({ live }) => healthOf(live))),
    };

    if (app.operation) {
      // A new operation is saved before it runs, so that it cannot slip past a change of the sync policy.
      if (
        read.operation &&
        (inGit || status.operationState?.phase === 'Terminating')
      )
        await advanceOperation(client, app, members, revision);
    } else if (
      metadata.deletionTimestamp &&
      metadata.finalizers?.some(isResourcesFinalizer)
    ) {
      if (await cascade(client, app, members)) letGo();
    }
  }
  await client.update(app);
}

function reportError(
  { status }: ApplicationDraft,
  type: string,
  message: string,
): void {
  status.sync = { status: 'Unknown' };
  if (status.conditions?.[0]?.message !== message)
    status.conditions = [{ type, message, lastTransitionTime: timestamp() }];
}
