import { ConfigReader } from '@backstage/config';
import {
  CLUSTER,
  component,
  ID,
  NAMESPACE,
  SELECTOR,
} from '../__testUtils__/fixtures';
import { readSettings } from '../config/readSettings';
import { hashQuery } from './EntityQuery';
import { readEntityQuery } from './readEntityQuery';

const CLUSTERS = 'reconciliation-health/clusters';
const NAMESPACES = 'reconciliation-health/namespaces';
const settingsOf = config => readSettings(new ConfigReader(config));
const read = annotations =>
  readEntityQuery(component('a', annotations), settingsOf({}));

it.each([
  [{ [ID]: ' shop ' }, { id: 'shop' }],
  [
    { [SELECTOR]: ' app = a, tier in (b, c) ' },
    { labelSelector: 'app = a, tier in (b, c)' },
  ],
  [
    { [ID]: 'a', [NAMESPACE]: 'y, x,,y ', [CLUSTER]: ' prod ' },
    { id: 'a', namespaces: ['x', 'y'], clusters: ['prod'] },
  ],
  [
    {
      [ID]: 'a',
      [NAMESPACE]: 'x',
      [NAMESPACES]: 'z, y',
      [CLUSTER]: 'eu',
      [CLUSTERS]: 'us, ap',
    },
    { id: 'a', namespaces: ['y', 'z'], clusters: ['ap', 'us'] },
  ],
  [
    { [ID]: 'a', [CLUSTER]: 'us, eu', [CLUSTERS]: ' ' },
    { id: 'a', clusters: ['eu', 'us'] },
  ],
  [
    { 'argocd/app-name': 'a', 'argocd/app-namespace': 'argocd' },
    { argoName: 'a', argoNamespace: 'argocd' },
  ],
])('reads %j', (annotations, query) => {
  expect(read(annotations)).toEqual({ state: 'valid', query });
});

it.each([[undefined], [{ [NAMESPACE]: 'a' }], [{ [SELECTOR]: '  ' }]])(
  'finds no selection in %j',
  annotations => {
    expect(read(annotations)).toEqual({ state: 'no-annotation' });
  },
);

it.each([
  [SELECTOR, 'a in ('],
  ['argocd/app-selector', 'a in ('],
  [NAMESPACE, '../secrets'],
  [NAMESPACE, ','],
  [CLUSTER, ' , '],
  [NAMESPACES, 'a, B'],
  [CLUSTERS, ','],
])('names %s when it is %j', (key, value) => {
  expect(read({ [ID]: 'a', [key]: value })).toEqual({
    state: 'invalid',
    message: expect.stringContaining(key),
  });
});

it('asks for consent to the owners in lower case, and to nobody without an owner', () => {
  const entity = component('a', { [ID]: 'a' }, 'Group:Default/Team-A');
  const consent = e =>
    readEntityQuery(
      e,
      settingsOf({ reconciliationHealth: { requireConsentToView: true } }),
    ).query.consentedTo;
  expect(consent(entity)).toEqual(['group:default/team-a']);
  expect(consent({ ...entity, relations: undefined })).toEqual([]);
});

it('keeps what is stored of an entity that moves its lists to our annotations', () => {
  const hashOf = annotations =>
    hashQuery(read({ [ID]: 'a', ...annotations }).query);
  expect(hashOf({ [NAMESPACES]: 'x,y', [CLUSTERS]: 'eu,us' })).toBe(
    hashOf({ [NAMESPACE]: 'x,y', [CLUSTER]: 'eu,us' }),
  );
});

it.each([
  ['multiTenant', {}, undefined],
  ['singleTenant', {}, undefined],
  ['multiTenant', { [CLUSTER]: 'us' }, ['us']],
  ['singleTenant', { [CLUSTER]: 'us' }, ['us']],
  ['catalogRelation', {}, ['db', 'eu']],
  ['catalogRelation', { [CLUSTER]: 'us' }, []],
  ['catalogRelation', { [CLUSTER]: 'eu' }, ['eu']],
  ['catalogRelation', { [CLUSTERS]: 'us' }, ['us']],
])(
  'under %s, places an entity with %j in %j',
  (type, annotations, clusters) => {
    const entity = {
      ...component('a', { [ID]: 'a', ...annotations }),
      relations: [
        { type: 'dependsOn', targetRef: 'resource:default/eu' },
        { type: 'dependsOn', targetRef: 'resource:default/db' },
        { type: 'dependsOn', targetRef: 'resource:infra/other-namespace' },
        { type: 'dependsOn', targetRef: 'component:default/other-kind' },
        { type: 'dependencyOf', targetRef: 'resource:default/other-way' },
      ],
    };
    const settings = settingsOf({
      kubernetes: { serviceLocatorMethod: { type } },
    });
    expect(readEntityQuery(entity, settings).query.clusters).toEqual(clusters);
  },
);
