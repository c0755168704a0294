import { resolve } from 'node:path';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { AllowedTemplates } from './AllowedTemplates';

const main = 'url:https://git.example.com/platform/templates/blob/main/';
const entityRef = 'template:default/retire';

function metadataAt(location, uid = 'one') {
  const annotations = { 'backstage.io/managed-by-location': location };
  return { name: 'retire', uid, annotations };
}

function check(allowedTemplates, location, inCatalog = {}) {
  const {
    metadata = metadataAt(location),
    parentEntityRefs = ['location:default/parent'],
  } = inCatalog;
  const templates = AllowedTemplates.fromConfig(
    mockServices.rootConfig({
      data: { reconciliationHealth: { scaffolder: { allowedTemplates } } },
    }),
    {
      getEntityAncestors: async () => ({
        rootEntityRef: entityRef,
        items: [{ entity: { kind: 'Template', metadata }, parentEntityRefs }],
      }),
    },
  );
  return templates.assertListed(
    { entityRef, entity: { metadata: metadataAt(location) } },
    mockCredentials.user(),
  );
}

it.each([
  [`${main}a.yaml`, `${main}a.yaml`],
  [main, `${main}retire/template.yaml`],
  [main, `${main}.backstage/template.yaml`],
  ['file:../a.yaml', `file:${resolve('../a.yaml')}`],
  ['file:/templates/', 'file:/templates/a.yaml'],
])('%s lists %s', async (entry, location) => {
  await expect(check([entry], location)).resolves.toBeUndefined();
});

it.each([
  [undefined, `${main}a.yaml`],
  [`${main}a.yaml`, `${main}a.yaml.old`],
  [`${main}a.yaml`, `${main}a.yaml?at=branch`],
  [main.slice(0, -1), `${main}a.yaml`],
  [main, main.replace('main/', 'main-copy/a.yaml')],
  [main, `${main}../branch/a.yaml`],
  [main, `${main}a/../../branch/a.yaml`],
  [main, `${main}%2e%2e/branch/a.yaml`],
  [main, `${main}a\\..\\..\\branch/a.yaml`],
  [main, `${main}a.yaml?at=branch`],
  [main, `${main}/a.yaml`],
  [main, undefined],
  ['file:/templates/', 'file:/templates-old/a.yaml'],
  ['file:/templates/', 'file:/templates/../tmp/a.yaml'],
])('%s does not list %s', async (entry, location) => {
  await expect(check(entry && [entry], location)).rejects.toThrow(
    'is not listed',
  );
});

it.each([
  ['comes straight from a provider', { parentEntityRefs: [] }],
  ['has been replaced', { metadata: metadataAt(`${main}a.yaml`, 'two') }],
  ['has moved', { metadata: metadataAt('url:https://example.com/a.yaml') }],
])('refuses a template that %s', async (_, inCatalog) => {
  await expect(check([main], `${main}a.yaml`, inCatalog)).rejects.toThrow(
    'the catalog does not read',
  );
});

it.each(['template:default/retire', 'url:https://', 'url:https://host/', '*'])(
  'does not start with the entry %s',
  entry => {
    expect(() => check([entry], main)).toThrow(`has "${entry}"`);
  },
);
