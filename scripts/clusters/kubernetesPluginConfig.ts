interface ClusterAccess {
  name: string;
  url: string;
  token: string;
  caData?: string;
  skipTLSVerify?: boolean;
}

export function kubernetesPluginConfig(...accesses: ClusterAccess[]): object {
  const clusters = accesses.map(({ token, ...address }) => ({
    ...address,
    authProvider: 'serviceAccount',
    serviceAccountToken: token,
    skipMetricsLookup: true,
  }));
  return { clusterLocatorMethods: [{ type: 'config', clusters }] };
}
