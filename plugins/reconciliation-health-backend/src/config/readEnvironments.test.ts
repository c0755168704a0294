import { ConfigReader } from '@backstage/config';
import { matchesPattern } from 'reconciliation-health-engine';
import fc from 'fast-check';
import { environmentsAt } from './Environment';
import { readSettings } from './readSettings';

const kubernetes = {
  clusterLocatorMethods: [
    { type: 'catalog' },
    { type: 'config', clusters: [{ name: 'west' }] },
  ],
};
const read = environments =>
  readSettings(
    new ConfigReader({
      kubernetes,
      reconciliationHealth: { clusters: [{ name: 'east' }], environments },
    }),
  ).environments;
const prod = { name: 'prod', clusters: ['east'] };
const having = (name, ...namespaces) => ({ ...prod, name, namespaces });
const ruled = actions => [{ ...prod, actions }];
const frozen = freeze =>
  ruled({
    freezes: [{ from: '2026-12-20T00:00:00Z', until: '2027-01-04', ...freeze }],
  });
const namesAt = (environments, namespace, cluster = 'east') =>
  environmentsAt(environments, [{ cluster, namespace }]).map(
    ({ name }) => name,
  );

it.each([
  [[prod, prod], "[1].name': 'prod' is listed twice"],
  [[{ ...prod, clusters: [] }], "[0].clusters': expected at least one"],
  [
    [{ ...prod, clusters: ['west', 'esat'] }],
    "[0].clusters[1]': unknown cluster 'esat'",
  ],
  [[having('prod', 'Shop')], "[0].namespaces': expected namespace names"],
  [[having('prod', '*a*b*c*')], "[0].namespaces': expected namespace names"],
  [[{ ...prod, namespace: ['shop'] }], "[0].namespace': unknown key"],
  [[prod, { ...prod, name: 'staging' }], "[1].clusters': 'prod' has all of"],
  [
    [having('a', 'shop'), having('b', 'shop')],
    "[1].namespaces': in cluster 'east', 'shop' overlaps with 'shop' of 'a'",
  ],
  [
    [having('a', '*-prod'), having('b', 'pr-*')],
    "[1].namespaces': in cluster 'east', 'pr-*' overlaps with '*-prod' of 'a', and neither is the narrower. Add 'pr-prod' and 'pr-*-prod'",
  ],
  [ruled({ needsApproval: [] }), "[0].actions.needsApproval': unknown key"],
  [
    ruled({ allow: ['restart', 'delete'] }),
    "[0].actions.allow[1]': unknown action 'delete'",
  ],
  [
    ruled({ needApproval: ['purge'] }),
    "[0].actions.needApproval[0]': unknown action",
  ],
  [
    ruled({ approvers: ['sre'] }),
    "[0].actions.approvers[0]': expected a full entity ref",
  ],
  [ruled({ approvers: [] }), "[0].actions.approvers': expected at least one"],
  [ruled({ needReason: 'always' }), "[0].actions.needReason'"],
  [
    frozen({ except: ['undo'] }),
    "[0].actions.freezes[0].except[0]': unknown action",
  ],
  [
    frozen({ from: '2026-12-20T00:00' }),
    "[0].actions.freezes[0].from': expected a time with its zone",
  ],
  [
    frozen({ until: '2027-02-30' }),
    "[0].actions.freezes[0].until': expected a time",
  ],
  [
    frozen({ until: '2026-12-19' }),
    "[0].actions.freezes[0].until': must be after",
  ],
])('refuses %j', (environments, problem) => {
  expect(() => read(environments)).toThrow(
    `reconciliationHealth.environments${problem}`,
  );
});

it.each([
  ['shop-prod', ['prod']],
  ['pr-7', ['preview']],
  ['pr-7-prod', ['prod']],
  ['pr-prod', ['prod']],
  ['canary-prod', ['canary']],
  ['shop', ['rest']],
  [undefined, ['prod', 'preview', 'canary', 'rest']],
])('gives namespace %s to %j', (namespace, names) => {
  const environments = read([
    having('prod', '*-prod', 'pr-prod', 'pr-*-prod'),
    having('preview', 'pr-*'),
    having('canary', 'canary-prod'),
    { ...prod, name: 'rest' },
  ]);
  expect(namesAt(environments, namespace)).toEqual(names);
  expect(namesAt(environments, namespace, 'west')).toEqual([]);
});

it('gives each namespace that a pattern takes to exactly one environment, in every config that it accepts', () => {
  const pattern = fc
    .array(fc.constantFrom(...'ab*'), { minLength: 1, maxLength: 3 })
    .map(letters => letters.join(''));
  const names = [''];
  for (const name of names)
    if (name.length < 4) names.push(...[...'abc'].map(letter => name + letter));
  let accepted = 0;
  for (const patterns of fc.sample(
    fc.array(fc.tuple(pattern, pattern), { minLength: 3, maxLength: 3 }),
    { seed: 17, numRuns: 600 },
  )) {
    const given = patterns.map((own, index) => having(`e${index}`, ...own));
    let environments;
    try {
      environments = read(given);
    } catch {
      continue;
    }
    accepted++;
    const wrong = names.slice(1).filter(name => {
      const isTaken = given.some(({ namespaces }) =>
        namespaces.some(one => matchesPattern(one, name)),
      );
      return namesAt(environments, name).length !== Number(isTaken);
    });
    expect({ given, wrong }).toEqual({ given, wrong: [] });
  }
  expect(accepted).toBeGreaterThan(40);
});
