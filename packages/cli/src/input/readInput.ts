import {
  connectDirectly,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import type { NotChecked, Snapshot } from 'reconciliation-health-engine';
import { InputError } from '../InputError';
import type { Terminal } from '../Terminal';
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

export async function readInput(
  { files, kubeconfig, context, namespace }: Source,
  terminal: Terminal,
): Promise<Input> {
  if (kubeconfig !== undefined) {
    if (files.length > 0) {
      throw new InputError('Give files or --kubeconfig, not both.');
    }
    const snapshot = await readCluster({ kubeconfig, context }, namespace);
    return { snapshot, skipped: [] };
  }
  if (context !== undefined) {
    throw new InputError('--context needs --kubeconfig.');
  }
  if (files.length === 0 && terminal.stdinIsTerminal) {
    throw new InputError('Give a file, piped input or --kubeconfig.');
  }
  return readDump(files.length > 0 ? files : ['-'], terminal.stdin);
}

async function readCluster(
  cluster: { kubeconfig: string; context?: string },
  namespace: string | undefined,
): Promise<Snapshot> {
  const connection = await connectDirectly(cluster);
  try {
    // Cluster-wide wherever that is allowed, since a cause may lie in another namespace.
    const snapshot = await readSnapshot(connection, {
      fallbackNamespaces: namespace ? [namespace] : [],
    });
    if (snapshot.objects.length > 0) return snapshot;
    const reason = snapshot.coverage.find(kind => kind.reason)?.reason;
    const hint =
      !namespace && 'If your rights cover one namespace, add --namespace.';
    throw new InputError(
      ['No object could be read.', reason, hint].filter(Boolean).join(' '),
    );
  } finally {
    connection.close();
  }
}
