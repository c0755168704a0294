import { gitUrl } from '../git/GitStore';
import { kinds } from '../kube/kinds';
import type { Kind, KubeObject } from '../kube/types';
import type { StandInName } from '../standIns/standInNames';

/** The stand-ins whose place a real controller can take. */
export const gitOpsTools = ['flux', 'argo'] as const;

export type GitOpsTool = (typeof gitOpsTools)[number];

export function isGitOpsTool(name: StandInName): name is GitOpsTool {
  return gitOpsTools.some(tool => tool === name);
}

interface Conventions {
  namespace: string;
  /** What the lab's objects count on, besides the namespace. */
  basics: KubeObject[];
  /** The kind that fetches from Git. */
  fetcher: Kind;
  /** The spec of such an object that deploys nothing. */
  idleSpec: Record<string, unknown>;
  /** The annotation that makes it fetch at once. */
  refresh(revision: string): Record<string, string>;
}

export const conventionsOf: Record<GitOpsTool, Conventions> = {
  flux: {
    namespace: 'flux-system',
    basics: [],
    fetcher: kinds.gitRepository,
    idleSpec: { interval: '10m', url: gitUrl, ref: { branch: 'main' } },
    refresh: revision => ({ 'reconcile.fluxcd.io/requestedAt': revision }),
  },
  argo: {
    namespace: 'argocd',
    basics: [
      {
        ...kinds.appProject,
        metadata: { namespace: 'argocd', name: 'default' },
        spec: {
          sourceRepos: ['*'],
          destinations: [{ server: '*', namespace: '*' }],
          clusterResourceWhitelist: [{ group: '*', kind: '*' }],
        },
      },
    ],
    fetcher: kinds.application,
    idleSpec: {
      project: 'default',
      source: { repoURL: gitUrl, path: '.', targetRevision: 'main' },
      destination: { name: 'in-cluster', namespace: 'lab-system' },
    },
    refresh: () => ({ 'argocd.argoproj.io/refresh': 'hard' }),
  },
};
