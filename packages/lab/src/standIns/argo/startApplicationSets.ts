import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type { Condition, KubeObject, Metadata } from '../../kube/types';
import { messageOf } from '../../util/messageOf';
import { timestamp } from '../../util/timestamp';
import { controlledBy, isOwnedBy } from '../runtime/ownership';
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import { resourcesFinalizer } from './conventions';

type Template = { metadata: Metadata; spec: Record<string, unknown> };
type ApplicationSet = KubeObject<unknown, { conditions?: Condition[] }> & {
  spec: {
    generators: { list?: { elements: Record<string, string>[] } }[];
    template: Template;
    syncPolicy?: { preserveResourcesOnDeletion?: boolean };
  };
};

/** Plays the ApplicationSet controller, with list generators. */
export function startApplicationSets(context: StandInContext): void {
  const sets = runController<ApplicationSet>(context, {
    kind: kinds.applicationSet,
    wants: set => !set.metadata.deletionTimestamp,
    trigger: set => set.metadata.generation,
    reconcile: set => reconcile(context.client, set),
  });
  context
    .informer(kinds.application)
    .onChange(app => sets.wake(set => isOwnedBy(app, set)));
}

async function reconcile(
  client: KubeClient,
  set: ApplicationSet,
): Promise<void> {
  let wanted: KubeObject[];
  try {
    wanted = generate(set);
  } catch (error) {
    return report(client, set, messageOf(error));
  }
  const existing = await client.list({
    ...kinds.application,
    namespace: set.metadata.namespace,
  });
  const namedLike = (app: KubeObject) => (other: KubeObject) =>
    other.metadata.name === app.metadata.name;
  for (const app of wanted) {
    const live = existing.find(namedLike(app));
    if (!live) await client.create(app);
    else if (!live.metadata.deletionTimestamp)
      await client.update({
        ...live,
        metadata: { ...live.metadata, ...app.metadata },
        spec: app.spec,
      });
  }
  for (const live of existing) {
    if (isOwnedBy(live, set) && !wanted.some(namedLike(live)))
      await client.delete(refOf(live));
  }
  return report(client, set);
}

function generate(set: ApplicationSet): KubeObject[] {
  const { generators, template, syncPolicy } = set.spec;
  const elements = generators.flatMap(({ list }) => {
    if (!list) throw new Error('the lab has only list generators');
    return list.elements;
  });
  return elements.map(element => {
    const { metadata, spec }: Template = JSON.parse(
      JSON.stringify(template),
      (_key, value) =>
        typeof value === 'string'
          ? value.replace(
              /{{\s*\.?(\w+)\s*}}/g,
              (whole, key) => element[key] ?? whole,
            )
          : value,
    );
    return {
      ...kinds.application,
      metadata: {
        name: metadata.name,
        namespace: set.metadata.namespace,
        labels: metadata.labels,
        annotations: metadata.annotations,
        finalizers:
          metadata.finalizers ??
          (syncPolicy?.preserveResourcesOnDeletion
            ? undefined
            : [resourcesFinalizer]),
        ownerReferences: controlledBy(set),
      },
      spec,
    };
  });
}

async function report(
  client: KubeClient,
  set: ApplicationSet,
  error?: string,
): Promise<void> {
  const message = error ?? 'All applications have been generated successfully';
  if (set.status?.conditions?.[0].message === message) return;
  const condition = (type: string, isTrue: boolean) => ({
    type,
    status: isTrue ? 'True' : 'False',
    reason: error
      ? 'ApplicationGenerationFromParamsError'
      : 'ApplicationSetUpToDate',
    message,
    lastTransitionTime: timestamp(),
  });
  const conditions = [
    condition('ErrorOccurred', !!error),
    condition('ResourcesUpToDate', !error),
  ];
  await client.saveStatus({ ...set, status: { conditions } });
}
