import {
  type ClusterConnection,
  ClusterRequestError,
  connectDirectly,
  examineCluster,
  readContextName,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import {
  type AnnotatedEntity,
  type ClusterFacts,
  evaluate,
  kindsAmong,
} from 'reconciliation-health-engine';
import { InputError } from '../input/InputError';
import { type Search, searchFor } from './matchCatalog';

interface Context {
  kubeconfig: string;
  context?: string;
}

interface Opened {
  name: string;
  reader: ClusterConnection;
  actor?: ClusterConnection;
}

interface Options {
  namespaces?: string[];
  timeoutMs: number;
  entities?: AnnotatedEntity[];
}

export interface Examined {
  facts: ClusterFacts;
  /** Left out where the cluster was not read. */
  search?: Search;
}

async function open(contexts: { reader: Context; actor?: Context }) {
  const { reader, actor } = contexts;
  try {
    return {
      name: await readContextName(reader),
      reader: await connectDirectly(reader),
      actor: actor && (await connectDirectly(actor)),
    };
  } catch (error) {
    if (!(error instanceof ClusterRequestError)) throw error;
    throw new InputError(error.message);
  }
}

async function examine(
  { name, reader, actor }: Opened,
  { namespaces, timeoutMs, entities = [] }: Options,
): Promise<Examined> {
  const asking = {
    reader: async () => reader,
    actor: actor && (async () => actor),
    namespaces,
    timeoutMs,
  };
  const facts: ClusterFacts = {
    name,
    namespaces,
    readerSource: { type: 'command-line' },
    actorSource: actor && { type: 'command-line' },
    unread: [],
    ...(await examineCluster(asking)),
  };
  if (!facts.reader || 'failure' in facts.reader) return { facts };

  // Only a full read shows which custom kinds the objects name, and which reads fail although they are allowed.
  try {
    const snapshot = await readSnapshot(reader, {
      namespaces,
      fallbackNamespaces: entities.flatMap(({ query }) => [
        ...(query?.namespaces ?? []),
        ...(query?.argoNamespace ? [query.argoNamespace] : []),
      ]),
    });
    const evaluation = evaluate(snapshot, { now: new Date() });
    const unread = evaluation.notChecked;
    const extraKinds = kindsAmong(unread);
    const again =
      extraKinds.length > 0 &&
      (await examineCluster({ ...asking, extraKinds }));
    return {
      facts: { ...facts, unread, ...again },
      search: searchFor(entities, evaluation),
    };
  } catch (failure) {
    if (!(failure instanceof ClusterRequestError)) throw failure;
    return { facts: { ...facts, reader: { failure } } };
  }
}

/** Side by side. A kubeconfig that is wrong stops it before anything is sent. */
export async function examineContexts(
  contexts: { reader: Context; actor?: Context }[],
  options: Options,
): Promise<Examined[]> {
  const opened: Opened[] = await Promise.all(contexts.map(open));
  try {
    return await Promise.all(opened.map(one => examine(one, options)));
  } finally {
    for (const { reader, actor } of opened) {
      reader.close();
      actor?.close();
    }
  }
}
