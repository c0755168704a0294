import { provideTools } from './provideTools';

const binaries = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'helm',
] as const;

export type LabTools = Record<(typeof binaries)[number] | 'git', string>;

export async function provideLabTools(
  options: { onProgress?: (message: string) => void } = {},
): Promise<LabTools> {
  const { onProgress } = options;
  const kubernetes = await provideTools({
    name: 'lab',
    packages: [
      'etcd',
      'kubernetes-server=1.34',
      'kubernetes-client=1.34',
      'kubernetes-helm=4',
    ],
    binaries,
    onProgress,
  });
  const git = await provideTools({
    name: 'git',
    packages: ['git'],
    binaries: ['git'],
    onProgress,
  });
  return { ...kubernetes, ...git };
}
