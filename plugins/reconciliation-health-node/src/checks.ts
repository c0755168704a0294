/**
 * For backend modules that check plans.
 *
 * @packageDocumentation
 */

export type { Plan } from 'reconciliation-health-engine';
export * from './extensions/planChecksExtensionPoint';
