/**
 * Scaffolder actions that plan, run and wait for the guarded actions of Reconciliation Health.
 *
 * @packageDocumentation
 */

export { reconciliationHealthModule as default } from './reconciliationHealthModule';
