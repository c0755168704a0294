import { writeFileSync } from 'node:fs';
import { actions } from '../packages/engine/src/plan/actions/actions';
import { inRepository } from './util/inRepository';

/** No page needs it. */
const withoutAccess = (key: string, value: unknown) =>
  key === 'access' ? undefined : value;

writeFileSync(
  inRepository('packages/engine/src/manual/actionDefinitions.generated.json'),
  `${JSON.stringify(actions, withoutAccess, 2)}\n`,
);
