import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type {
  AnyObject,
  Condition,
  KubeObject,
  Metadata,
} from '../../kube/types';
import { messageOf } from '../../util/messageOf';
import { parseYaml } from '../../util/parseYaml';
import { timestamp } from '../../util/timestamp';
import { controlledBy, isOwnedBy } from '../runtime/ownership';
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import { idOf, resourcesFinalizer } from './conventions';
import { deleteHookFinalizers } from './hooks';
import { readSettings } from './readSettings';
import type { Application } from './types';

type Element = Record<string, string>;
type Template = { metadata: Metadata; spec: Record<string, unknown> };
type ApplicationSet = KubeObject<
  unknown,
  { conditions?: Condition[]; resources?: object[] }
> & {
  spec: {
    generators: { list?: { elements: Element[]; elementsYaml?: string } }[];
    template: Template;
    syncPolicy?: {
      preserveResourcesOnDeletion?: boolean;
      applicationsSync?: string;
    };
    preservedFields?: { annotations?: string[]; labels?: string[] };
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
  const policy =
    (await readSettings(client)).setPolicy ||
    (set.spec.syncPolicy?.applicationsSync ?? 'sync');
  const allows = (verb: string) => policy === 'sync' || policy.endsWith(verb);
  const existing = await client.list<Application>({
    ...kinds.application,
    namespace: set.metadata.namespace,
  });
  const namedLike = (app: AnyObject) => (other: AnyObject) =>
    other.metadata.name === app.metadata.name;
  for (const app of wanted) {
    const live = existing.find(namedLike(app));
    if (!live) await client.create(app);
    else if (allows('update')) await client.update(overwritten(set, live, app));
  }
  const owned = existing.filter(live => isOwnedBy(live, set));
  for (const live of owned) {
    if (allows('delete') && !wanted.some(namedLike(live)))
      await client.delete(refOf(live));
  }
  // An Application that the set has dropped is listed for as long as it exists.
  const resources = owned.map(app => ({
    ...idOf(app),
    status: app.status?.sync?.status,
    health: { status: app.status?.health?.status },
  }));
  return report(client, { ...set, status: { ...set.status, resources } });
}

/** Whatever the template does not have is taken off, apart from the few things that are preserved. */
function overwritten(
  { spec: { preservedFields = {} } }: ApplicationSet,
  live: Application,
  { metadata, spec }: KubeObject,
): KubeObject<unknown, unknown> {
  const preserved = (field: 'labels' | 'annotations', ...always: string[]) => ({
    ...metadata[field],
    ...Object.fromEntries(
      Object.entries(live.metadata[field] ?? {}).filter(([key]) =>
        [...always, ...(preservedFields[field] ?? [])].includes(key),
      ),
    ),
  });
  const { deletionTimestamp, finalizers = [] } = live.metadata;
  const forHooks = finalizers.filter(name =>
    Object.values(deleteHookFinalizers).includes(name.split('/')[0]),
  );
  return {
    ...live,
    metadata: {
      ...live.metadata,
      ...metadata,
      labels: preserved('labels'),
      annotations: preserved('annotations', 'argocd.argoproj.io/refresh'),
      finalizers: deletionTimestamp
        ? finalizers
        : [...(metadata.finalizers ?? []), ...forHooks],
    },
    spec,
  };
}

function generate(set: ApplicationSet): KubeObject[] {
  const { generators, template, syncPolicy } = set.spec;
  const elements = generators.flatMap(({ list }) => {
    if (!list) throw new Error('the lab has only list generators');
    return [
      ...list.elements,
      ...(parseYaml(list.elementsYaml ?? '[]') as Element[]),
    ];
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
  const condition = (type: string, isTrue: boolean) => ({
    type,
    status: isTrue ? 'True' : 'False',
    reason: error
      ? 'ApplicationGenerationFromParamsError'
      : 'ApplicationSetUpToDate',
    message,
    lastTransitionTime: timestamp(),
  });
  const conditions =
    set.status?.conditions?.[0].message === message
      ? set.status.conditions
      : [
          condition('ErrorOccurred', !!error),
          condition('ResourcesUpToDate', !error),
        ];
  await client.saveStatus({ ...set, status: { ...set.status, conditions } });
}
