import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigReader } from '@backstage/config';
import { load } from 'js-yaml';
import { readSettings } from './readSettings';

const docs = join(__dirname, '../../../../docs');
const examples = readdirSync(docs)
  .filter(name => name.endsWith('.md'))
  .flatMap(name =>
    [
      ...readFileSync(join(docs, name), 'utf8').matchAll(
        /^```yaml\n(reconciliationHealth:[^]*?)^```/gm,
      ),
    ].map(([, text]) => [name, text]),
  );

// With no example, `each` fails.
it.each(examples)('takes an example of %s', (_, text) => {
  const config = load(text.replace(/\$\{\w+\}/g, 'x'.repeat(32)));
  expect(() => readSettings(new ConfigReader(config))).not.toThrow();
});
