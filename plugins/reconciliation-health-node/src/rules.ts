/**
 * For backend modules that add rules. An entry of its own, so that the CLI does not load Backstage.
 *
 * @packageDocumentation
 */

export type {
  ClusterObject,
  GroupKind,
  Problem,
  Rule,
  RuleContext,
} from 'reconciliation-health-engine';
export * from './extensions/rulesExtensionPoint';
