import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { load } from 'js-yaml';
import { ClusterRequestError } from './ClusterRequestError';
import type { DirectOptions } from './DirectOptions';
import { codeOf } from './failures';

export interface ClusterConfig {
  kubeConfig: KubeConfig;
  server: string;
  /** kubectl's `tokenFile`, which the client library ignores. */
  tokenFile?: string;
}

interface KubeconfigFile {
  users?: { name?: string; user?: { tokenFile?: string } }[];
}

/** It is ESM-only and slow to load. Its main entry would add every generated API class. */
let library: Promise<{ KubeConfig: new () => KubeConfig }> | undefined;

export async function loadClusterConfig(
  options: DirectOptions,
): Promise<ClusterConfig> {
  library ??= import('@kubernetes/client-node/dist/config.js');
  const { KubeConfig } = await library;
  const kubeConfig = new KubeConfig();
  let tokenFile: string | undefined;

  if ('kubeconfig' in options) {
    tokenFile = await loadFile(kubeConfig, options);
  } else if ('url' in options) {
    const { url, token, caData, caFile, skipTLSVerify = false } = options;
    kubeConfig.loadFromClusterAndUser(
      { name: 'cluster', server: url, caData, caFile, skipTLSVerify },
      { name: 'user', token: token.trim() },
    );
  } else if (options.inCluster && process.env.KUBERNETES_SERVICE_HOST) {
    kubeConfig.loadFromCluster();
  } else {
    throw new ClusterRequestError(
      'In-cluster credentials exist only in a pod: KUBERNETES_SERVICE_HOST is not set.',
    );
  }
  return { kubeConfig, server: serverOf(kubeConfig), tokenFile };
}

async function loadFile(
  kubeConfig: KubeConfig,
  { kubeconfig: path, context }: { kubeconfig: string; context?: string },
): Promise<string | undefined> {
  const invalid = (problem: string) =>
    new ClusterRequestError(`The kubeconfig ${path} ${problem}.`);
  const text = await readFile(path, 'utf8').catch(error => {
    throw invalid(`cannot be read (${codeOf(error)})`);
  });

  let file: KubeconfigFile;
  try {
    kubeConfig.loadFromString(text);
    kubeConfig.makePathsAbsolute(dirname(resolve(path)));
    file = load(text) as KubeconfigFile;
  } catch (error) {
    // The parser's own message quotes the file, credentials included.
    const line = (error as { mark?: { line: number } }).mark?.line;
    throw invalid(
      line === undefined
        ? 'is not a valid kubeconfig'
        : `is not valid YAML at line ${line + 1}`,
    );
  }

  const name = context ?? kubeConfig.getCurrentContext();
  if (!name) throw invalid('has no current context');
  if (!kubeConfig.getContextObject(name)) {
    throw invalid(`has no context "${name}"`);
  }
  kubeConfig.setCurrentContext(name);
  if (!kubeConfig.getCurrentCluster()) {
    throw invalid(`lacks the cluster of context "${name}"`);
  }
  const user = kubeConfig.getCurrentUser();
  if (!user) throw invalid(`lacks the user of context "${name}"`);

  // As for kubectl, paths are relative to the file.
  if (user.exec?.command?.includes('/')) {
    user.exec.command = resolve(dirname(path), user.exec.command);
  }
  const tokenFile = file.users?.find(entry => entry.name === user.name)?.user
    ?.tokenFile;
  return tokenFile && resolve(dirname(path), tokenFile);
}

function serverOf(kubeConfig: KubeConfig): string {
  const { server = '', skipTLSVerify } = kubeConfig.getCurrentCluster() ?? {};
  if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
    throw new ClusterRequestError(
      "The cluster's address is not an http or https URL.",
    );
  }
  if (server.startsWith('http:') && !skipTLSVerify) {
    throw new ClusterRequestError(
      'A plain http address needs skipTLSVerify (insecure-skip-tls-verify in a kubeconfig).',
    );
  }
  return server;
}
