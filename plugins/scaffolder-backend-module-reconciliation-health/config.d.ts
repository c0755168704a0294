export interface Config {
  reconciliationHealth?: {
    scaffolder?: {
      /**
       * The templates that may use the actions that write, each by the location that the catalog reads it from:
       * `url:https://…/template.yaml` or `file:…/template.yaml`. An entry that ends in `/` lists all below it.
       */
      allowedTemplates?: string[];
    };
  };
}
