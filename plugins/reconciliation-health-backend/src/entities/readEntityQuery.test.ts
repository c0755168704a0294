import {
  CLUSTER,
  component,
  ID,
  NAMESPACE,
  SELECTOR,
} from '../__testUtils__/fixtures';
import { readEntityQuery } from './readEntityQuery';

const read = annotations =>
  readEntityQuery(component('a', annotations), { requireConsentToView: false });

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
])('names %s when it is %j', (key, value) => {
  expect(read({ [ID]: 'a', [key]: value })).toEqual({
    state: 'invalid',
    message: expect.stringContaining(key),
  });
});

it('asks for consent to the owners in lower case, and to nobody without an owner', () => {
  const entity = component('a', { [ID]: 'a' }, 'Group:Default/Team-A');
  const consent = e =>
    readEntityQuery(e, { requireConsentToView: true }).query.consentedTo;
  expect(consent(entity)).toEqual(['group:default/team-a']);
  expect(consent({ ...entity, relations: undefined })).toEqual([]);
});
