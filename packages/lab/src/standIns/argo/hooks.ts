import type { AnyObject } from '../../kube/types';
import { argoAnnotation } from './conventions';
import type { SyncPhase } from './types';

export type DeleteHookType = 'PreDelete' | 'PostDelete';
type HookType = SyncPhase | DeleteHookType;
type DeletePolicy = 'HookSucceeded' | 'HookFailed' | 'BeforeHookCreation';

/** Keeps a sync hook until its outcome has been read. */
export const hookFinalizer = 'argocd.argoproj.io/hook-finalizer';

export const deleteHookFinalizers: Record<DeleteHookType, string> = {
  PreDelete: 'pre-delete-finalizer.argocd.argoproj.io',
  PostDelete: 'post-delete-finalizer.argocd.argoproj.io',
};

const helmWords: Partial<Record<string, HookType | DeletePolicy>> = {
  'pre-install': 'PreSync',
  'pre-upgrade': 'PreSync',
  'post-install': 'PostSync',
  'post-upgrade': 'PostSync',
  'pre-delete': 'PreDelete',
  'post-delete': 'PostDelete',
  'hook-succeeded': 'HookSucceeded',
  'hook-failed': 'HookFailed',
  'before-hook-creation': 'BeforeHookCreation',
};

/** The values of Argo CD's annotation of this name, and of Helm's in Argo CD's words. */
function valuesOf(object: AnyObject, name: string): string[] {
  const words = (text?: string) => text?.split(',').map(w => w.trim()) ?? [];
  return [
    ...words(argoAnnotation(object, name)),
    ...words(object.metadata.annotations?.[`helm.sh/${name}`]).map(
      word => helmWords[word] ?? word,
    ),
  ];
}

export function isHook(object: AnyObject): boolean {
  return valuesOf(object, 'hook').length > 0;
}

export function isHookOf(object: AnyObject, type: HookType): boolean {
  return valuesOf(object, 'hook').includes(type);
}

export function hasDeletePolicy(hook: AnyObject, policy: DeletePolicy) {
  const policies = valuesOf(hook, 'hook-delete-policy');
  return policies.length === 0
    ? policy === 'BeforeHookCreation'
    : policies.includes(policy);
}
