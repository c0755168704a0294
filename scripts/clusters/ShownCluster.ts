/** A cluster for the example app to show. */
export interface ShownCluster {
  /** Backstage configuration, laid over app-config.yaml. */
  config: object;
  /** Catalog components that have objects in the cluster. */
  components: readonly string[];
  /** Printed with the app's URL. */
  description: string;
}
