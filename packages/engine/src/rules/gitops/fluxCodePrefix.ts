import { HelmRelease, type Kustomization } from '../../kinds/flux';

export function fluxCodePrefix(
  object: HelmRelease | Kustomization,
): 'helm-release' | 'kustomization' {
  return HelmRelease.is(object) ? 'helm-release' : 'kustomization';
}
