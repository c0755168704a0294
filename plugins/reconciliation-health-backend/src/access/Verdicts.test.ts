import { mockCredentials } from '@backstage/backend-test-utils';
import { stringifyEntityRef } from '@backstage/catalog-model';
import { permissionRules } from '@backstage/plugin-catalog-backend/alpha';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import fc from 'fast-check';
import { traitsOf } from '../entities/traitsOf';
import { Verdicts } from './Verdicts';
import { entityRules } from './entityRules';
import { likenessUnder } from './likenessUnder';

const custom = {
  name: 'NAME_ENDS_IN_1',
  apply: entity => entity.metadata.name.endsWith('1'),
};
const allows = createConditionAuthorizer([
  ...Object.values(permissionRules),
  custom,
]);
const ownRulesAllow = createConditionAuthorizer([
  ...entityRules('catalog-entity'),
  custom,
]);
const pick = (...values) => fc.constantFrom(...values);
const values = pick({}, { tier: 'a' }, { tier: 'b' }, { Tier: 'a' });
const someEntities = fc
  .array(
    fc.record({
      kind: pick('Component', 'API'),
      metadata: fc.record(
        {
          tags: fc.subarray(['a', 'b']),
          labels: values,
          annotations: values,
          title: pick('a', 'b'),
        },
        { requiredKeys: [] },
      ),
      spec: fc.record(
        { type: pick('a', 'b'), other: pick('a', 'b') },
        { requiredKeys: [] },
      ),
      relations: fc
        .subarray(['group:default/a', 'group:default/b'])
        .map(refs => refs.map(targetRef => ({ type: 'ownedBy', targetRef }))),
    }),
    { minLength: 30, maxLength: 30 },
  )
  .map(all =>
    JSON.parse(JSON.stringify(all)).map((one, index) => ({
      ...one,
      metadata: { ...one.metadata, name: `e${index}` },
    })),
  );
const rule = (name, params) => ({
  rule: name,
  resourceType: 'catalog-entity',
  params,
});
const conditions = fc.letrec(tie => ({
  any: fc.oneof(
    { maxDepth: 2 },
    pick(
      rule('IS_ENTITY_KIND', { kinds: ['api'] }),
      rule('IS_ENTITY_OWNER', { claims: ['group:default/a'] }),
      rule('HAS_LABEL', { label: 'tier', value: 'a' }),
      rule('HAS_LABEL', { label: 'Tier' }),
      rule('HAS_ANNOTATION', { annotation: 'tier', value: 'b' }),
      rule('HAS_METADATA', { key: 'tags', value: 'a' }),
      rule('HAS_METADATA', { key: 'labels.tier', value: 'a' }),
      rule('HAS_METADATA', { key: 'name', value: 'e3' }),
      rule('HAS_SPEC', { key: 'type', value: 'a' }),
      rule('HAS_SPEC', { key: 'other' }),
      rule(custom.name, undefined),
    ),
    fc.record({ not: tie('any') }),
    fc.record({ anyOf: fc.tuple(tie('any'), tie('any')) }),
    fc.record({ allOf: fc.tuple(tie('any'), tie('any')) }),
  ),
})).any;

/** The catalog's own rules decide, on `current`. What is stored of the entities may be older. */
async function judge(criteria, stored, current = stored, pluginId = 'catalog') {
  const decide = pluginId === 'catalog' ? allows : ownRulesAllow;
  const health = {
    result: 'CONDITIONAL',
    pluginId,
    resourceType: 'catalog-entity',
    conditions: criteria,
  };
  const find = ref => current.find(one => stringifyEntityRef(one) === ref);
  const asked = [];
  const verdicts = new Verdicts(
    {
      readCurrent: async ref => find(ref),
      permissions: {
        authorize: async requests =>
          requests.map(({ resourceRef }) => {
            asked.push(resourceRef);
            return {
              result: decide(health, find(resourceRef)) ? 'ALLOW' : 'DENY',
            };
          }),
      },
    },
    { health, catalog: { result: 'ALLOW' } },
  );
  const rows = stored.map(one => ({
    ref: stringifyEntityRef(one),
    traits: JSON.stringify(traitsOf(one)),
  }));
  const verdictOn = await verdicts.on(rows, mockCredentials.user());
  return {
    asked,
    verdicts,
    given: rows.map(row => verdictOn(row).health),
    wanted: current.map(one => allows(health, one)),
  };
}

const deciders = ['catalog', 'reconciliation-health'];

it.each(deciders)(
  'gives each entity the verdict that the catalog’s rules would, by the rules of %s',
  pluginId =>
    fc.assert(
      fc.asyncProperty(conditions, someEntities, async (criteria, entities) => {
        const { given, wanted } = await judge(
          criteria,
          entities,
          entities,
          pluginId,
        );
        expect(given).toEqual(wanted);
      }),
      { seed: 7, numRuns: 200 },
    ),
);

describe('with one restricted tag', () => {
  const isOpen = {
    not: rule('HAS_METADATA', { key: 'tags', value: 'restricted' }),
  };
  const tagged = (name, ...tags) => ({
    kind: 'Component',
    metadata: { name, tags },
  });

  it.each(deciders)('asks %s about one entity of each sort', async pluginId => {
    const all = [
      tagged('a'),
      tagged('b'),
      tagged('c', 'restricted'),
      tagged('d', 'restricted'),
    ];
    const { asked, given } = await judge(isOpen, all, all, pluginId);
    expect([asked.length, given]).toEqual([2, [true, true, false, false]]);
  });

  it('lets no entity that has changed speak for those that it was like', async () => {
    const stored = [tagged('a', 'restricted'), tagged('b', 'restricted')];
    expect(
      (await judge(isOpen, stored, [stored[0], tagged('b')])).given,
    ).toEqual([false, true]);
  });

  it.each([
    [{ 'labels.tier': 'a' }, {}],
    [{ Labels: { tier: 'a' } }, {}],
    [{}, { Type: 'a' }],
  ])(
    'lets no entity speak for others whose keys the catalog’s search confuses: %j %j',
    (metadata, spec) => {
      const likenessOf = likenessUnder([
        { result: 'CONDITIONAL', pluginId: 'catalog', conditions: isOpen },
      ]);
      expect(
        likenessOf(
          traitsOf({ kind: 'Component', metadata: { name: 'a' }, spec: {} }),
        ),
      ).toBeDefined();
      expect(
        likenessOf(
          traitsOf({
            kind: 'Component',
            metadata: { name: 'a', ...metadata },
            spec,
          }),
        ),
      ).toBeUndefined();
    },
  );

  it('judges a page’s entity as it is now', async () => {
    const entities = [tagged('a')];
    const { verdicts } = await judge(isOpen, [tagged('a')], entities);
    entities[0] = tagged('a', 'restricted');
    expect(
      (await verdicts.onCurrent(entities[0], mockCredentials.user())).health,
    ).toBe(false);
  });
});
