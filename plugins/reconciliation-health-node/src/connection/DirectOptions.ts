/**
 * The ways to name a cluster. There is no default: neither `KUBECONFIG` nor `~/.kube/config` is consulted.
 * @public
 */
export type DirectOptions =
  | { kubeconfig: string; context?: string }
  | { inCluster: true }
  | {
      url: string;
      token: string;
      /** Base64 of the PEM text, as in a kubeconfig. */
      caData?: string;
      caFile?: string;
      skipTLSVerify?: boolean;
    };
