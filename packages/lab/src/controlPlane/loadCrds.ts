import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from '../kube/kinds';
import { parseManifests } from '../kube/parseManifests';
import type { Kind, KubeObject } from '../kube/types';
import { messageOf } from '../util/messageOf';

const minimalCrds = [
  minimalCrd(kinds.helmRelease, 'helmreleases'),
  minimalCrd(kinds.kustomization, 'kustomizations'),
  minimalCrd(kinds.gitRepository, 'gitrepositories'),
  minimalCrd(kinds.helmRepository, 'helmrepositories'),
  minimalCrd(kinds.helmChart, 'helmcharts'),
  minimalCrd(kinds.ociRepository, 'ocirepositories'),
  minimalCrd(kinds.application, 'applications', { statusSubresource: false }),
  minimalCrd(kinds.appProject, 'appprojects', { statusSubresource: false }),
  minimalCrd(kinds.applicationSet, 'applicationsets'),
  minimalCrd(kinds.platformApp, 'platformapps'),
  minimalCrd(kinds.dataBox, 'databoxes'),
  minimalCrd(kinds.dataStore, 'datastores', {
    statusSubresource: false,
    scope: 'Cluster',
  }),
];

/** The CRDs in `dir`, and a minimal one for each kind that it lacks. */
export function loadCrds(dir?: string): KubeObject[] {
  const given = dir ? readCrds(dir) : [];
  const names = new Set(given.map(crd => crd.metadata.name));
  return [
    ...given,
    ...minimalCrds.filter(crd => !names.has(crd.metadata.name)),
  ];
}

function readCrds(dir: string): KubeObject[] {
  const crds = readdirSync(dir)
    .filter(file => /\.ya?ml$/.test(file))
    .flatMap(file => {
      try {
        return parseManifests(readFileSync(join(dir, file), 'utf8'));
      } catch (error) {
        throw new Error(`Cannot read ${join(dir, file)}: ${messageOf(error)}`);
      }
    })
    .filter(object => object.kind === kinds.crd.kind);
  if (crds.length === 0) throw new Error(`No YAML file in ${dir} holds a CRD`);
  return crds;
}

function minimalCrd(
  { apiVersion, kind }: Kind,
  plural: string,
  { statusSubresource = true, scope = 'Namespaced' } = {},
): KubeObject {
  const [group, version] = apiVersion.split('/');
  return {
    ...kinds.crd,
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: statusSubresource ? { status: {} } : {},
          schema: {
            openAPIV3Schema: {
              type: 'object',
              'x-kubernetes-preserve-unknown-fields': true,
            },
          },
        },
      ],
    },
  };
}
