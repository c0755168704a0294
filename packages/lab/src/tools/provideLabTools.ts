import { provideTools } from './provideTools';

const binaries = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'helm',
] as const;

export type LabTools = Record<(typeof binaries)[number], string>;

export function provideLabTools(
  options: { onProgress?: (message: string) => void } = {},
): Promise<LabTools> {
  return provideTools({
    name: 'lab',
    packages: [
      'etcd',
      'kubernetes-server=1.34',
      'kubernetes-client=1.34',
      'kubernetes-helm=4',
    ],
    binaries,
    onProgress: options.onProgress,
  });
}
