import { writeFileSync } from 'node:fs';
import { actions } from '../packages/engine/src/plan/actions/actions';
import { inRepository } from './util/inRepository';

writeFileSync(
  inRepository('packages/engine/src/manual/actionDefinitions.generated.json'),
  `${JSON.stringify(actions, undefined, 2)}\n`,
);
