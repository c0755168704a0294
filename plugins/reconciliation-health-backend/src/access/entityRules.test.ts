import { permissionRules } from '@backstage/plugin-catalog-backend/alpha';
import { entityRules } from './entityRules';

const own = entityRules('any');
const catalogs = Object.values(permissionRules);
const entity = {
  kind: 'Component',
  metadata: {
    name: 'shop',
    namespace: 'default',
    tags: ['java', 'restricted'],
    labels: { Tier: 'Gold', empty: '' },
    annotations: { 'example.com/on-call': 'yes' },
    links: [{ title: 'Runbook' }],
  },
  spec: { lifecycle: 'production', size: { replicas: 3 }, none: null },
  relations: [
    { type: 'ownedBy', targetRef: 'group:default/team-a' },
    { type: 'partOf', targetRef: 'group:default/team-b' },
  ],
};
const bare = { kind: 'API', metadata: { name: 'bare' } };

it('has the catalog’s rules, with their parameters', () => {
  const shapes = rules =>
    Object.fromEntries(
      rules.map(({ name, paramsSchema }) => [
        name,
        Object.keys(paramsSchema.shape),
      ]),
    );
  expect(shapes(own)).toEqual(shapes(catalogs));
});

it.each([
  ['IS_ENTITY_OWNER', { claims: ['user:a', 'group:default/team-a'] }, true],
  ['IS_ENTITY_OWNER', { claims: ['group:default/team-b'] }, false],
  ['IS_ENTITY_OWNER', { claims: [] }, false],
  ['IS_ENTITY_KIND', { kinds: ['system', 'component'] }, true],
  ['IS_ENTITY_KIND', { kinds: ['system'] }, false],
  ['HAS_ANNOTATION', { annotation: 'example.com/on-call' }, true],
  ['HAS_ANNOTATION', { annotation: 'example.com/on-call', value: 'no' }, false],
  ['HAS_ANNOTATION', { annotation: 'example' }, false],
  ['HAS_LABEL', { label: 'tier', value: 'gold' }, true],
  ['HAS_LABEL', { label: 'tier', value: '' }, false],
  ['HAS_LABEL', { label: 'empty' }, true],
  ['HAS_LABEL', { label: 'constructor' }, false],
  ['HAS_METADATA', { key: 'tags', value: 'restricted' }, true],
  ['HAS_METADATA', { key: 'tags', value: 'go' }, false],
  ['HAS_METADATA', { key: 'tags.java' }, true],
  ['HAS_METADATA', { key: 'labels.tier', value: 'GOLD' }, true],
  ['HAS_METADATA', { key: 'labels' }, false],
  ['HAS_METADATA', { key: 'links.title', value: 'runbook' }, true],
  ['HAS_METADATA', { key: 'name', value: 'shop' }, true],
  ['HAS_SPEC', { key: 'lifecycle', value: 'production' }, true],
  ['HAS_SPEC', { key: 'size.replicas', value: '3' }, true],
  ['HAS_SPEC', { key: 'none' }, true],
  ['HAS_SPEC', { key: 'none', value: 'null' }, false],
  ['HAS_SPEC', { key: 'type' }, false],
])('judges %s %j as the catalog does', (name, params, holds) => {
  const answers = rules => {
    const { apply } = rules.find(rule => rule.name === name);
    return [apply(entity, params), apply(bare, params)];
  };
  expect(answers(own)).toEqual([holds, false]);
  expect(answers(catalogs)).toEqual([holds, false]);
});
