import { findingCatalog } from 'backstage-plugin-reconciliation-health-common';

/** The reference opens over whichever page has this in its query, so that no app needs a route for it. */
export const CODE_PARAMETER = 'finding-code';

export const referenceEntries = new Map(
  findingCatalog.flatMap(({ entries }) =>
    entries.map(entry => [entry.code, entry]),
  ),
);
