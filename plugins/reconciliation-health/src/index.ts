/**
 * Shows why a component is stuck in its cluster. The default export is for the new frontend system,
 * the named ones are for the legacy system.
 *
 * @packageDocumentation
 */

export * from './api/reconciliationHealthApiRef';
export { frontendPlugin as default } from './frontendPlugin';
export * from './isReconciliationHealthAvailable';
export * from './legacyPlugin';
