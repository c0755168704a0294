export function kubernetesPluginConfig(cluster: {
  name: string;
  url: string;
  token: string;
  caData?: string;
  skipTLSVerify?: boolean;
}): object {
  const { token, ...address } = cluster;
  const clusters = [
    {
      ...address,
      authProvider: 'serviceAccount',
      serviceAccountToken: token,
      skipMetricsLookup: true,
    },
  ];
  return { clusterLocatorMethods: [{ type: 'config', clusters }] };
}
