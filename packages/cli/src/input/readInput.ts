import {
  type ClusterConnection,
  connectDirectly,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import type { NotChecked, Snapshot } from 'reconciliation-health-engine';
import { InputError } from './InputError';
import type { Terminal } from '../output/Terminal';
import { readDump } from './readDump';

export interface Input {
  snapshot: Snapshot;
  /** What was left out of the snapshot, and why. */
  skipped: NotChecked[];
}

interface Source {
  files: string[];
  kubeconfig?: string;
  context?: string;
  namespace?: string;
}

interface Readers<T> {
  fromFiles(input: Input): T | Promise<T>;
  fromCluster(connection: ClusterConnection): Promise<T>;
}

/** Hands the files, or else a connection to the cluster, to the reader for it. */
export async function readSource<T>(
  { files, kubeconfig, context }: Source,
  terminal: Terminal,
  readers: Readers<T>,
): Promise<T> {
  if (kubeconfig !== undefined) {
    if (files.length > 0) {
      throw new InputError('Give files or --kubeconfig, not both.');
    }
    const connection = await connectDirectly({ kubeconfig, context });
    return readers.fromCluster(connection).finally(() => connection.close());
  }
  if (context !== undefined) {
    throw new InputError('--context needs --kubeconfig.');
  }
  if (files.length === 0 && terminal.stdinIsTerminal) {
    throw new InputError('Give a file, piped input or --kubeconfig.');
  }
  return readers.fromFiles(
    await readDump(files.length > 0 ? files : ['-'], terminal.stdin),
  );
}

export function readInput(source: Source, terminal: Terminal): Promise<Input> {
  return readSource(source, terminal, {
    fromFiles: input => input,
    fromCluster: connection => readCluster(connection, source.namespace),
  });
}

async function readCluster(
  connection: ClusterConnection,
  namespace: string | undefined,
): Promise<Input> {
  // Cluster-wide wherever that is allowed, since a cause may lie in another namespace.
  const snapshot = await readSnapshot(connection, {
    fallbackNamespaces: namespace ? [namespace] : [],
  });
  if (snapshot.objects.length > 0) return { snapshot, skipped: [] };
  const reason = snapshot.coverage.find(kind => kind.reason)?.reason;
  const hint =
    !namespace && 'If your rights cover one namespace, add --namespace.';
  throw new InputError(
    ['No object could be read.', reason, hint].filter(Boolean).join(' '),
  );
}
