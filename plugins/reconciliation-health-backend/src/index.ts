/**
 * Scans clusters and serves the health of catalog entities.
 *
 * @packageDocumentation
 */

export { reconciliationHealthPlugin as default } from './service/plugin';
