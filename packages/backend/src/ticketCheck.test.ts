import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ticketCheck } from './ticketCheck';

const check = ticketCheck(async ticket => ticket === 'CHG-1');

it.each([
  ['purge-data', 'prod', 'planning', undefined, ['warnings']],
  ['purge-data', 'prod', 'confirming', undefined, ['blockers']],
  ['purge-data', 'prod', 'confirming', 'See CHG-12', ['blockers']],
  ['purge-data', 'prod', 'approving', 'See CHG-1.', []],
  ['purge-data', 'staging', 'confirming', undefined, []],
  ['restart', 'prod', 'confirming', undefined, []],
])(
  '%s in %s, while %s with the reason %j, gets %j',
  async (action, environment, stage, reason, notes) => {
    const result = await check.check({
      plan: { action },
      environments: [environment],
      stage,
      reason,
    });
    expect(Object.keys(result)).toEqual(notes);
  },
);

it.each(['ticketCheck', 'exampleChecksModule'])(
  'the manual shows %s as it is',
  name => {
    const read = path => readFileSync(join(__dirname, path), 'utf8');
    expect(read('../../../docs/extending.md')).toContain(read(`${name}.ts`));
  },
);
