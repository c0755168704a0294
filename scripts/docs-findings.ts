import { writeFileSync } from 'node:fs';
import { collectCatalog } from '../packages/engine/src/manual/collectCatalog';
import { findingCatalogAsMarkdown } from '../packages/engine/src/manual/findingCatalogAsMarkdown';
import { inRepository } from './util/inRepository';

const catalog = collectCatalog();
writeFileSync(
  inRepository('packages/engine/src/manual/findingCatalog.generated.json'),
  `${JSON.stringify(catalog, undefined, 2)}\n`,
);
writeFileSync(
  inRepository('docs/findings.md'),
  findingCatalogAsMarkdown(catalog),
);
