import { parseYamlDocuments } from '../util/parseYaml';
import type { KubeObject, Manifests } from './types';

export function parseManifests(manifests: Manifests): KubeObject[] {
  const documents: unknown[] =
    typeof manifests === 'string'
      ? parseYamlDocuments(manifests)
      : [manifests].flat();

  return documents.filter(Boolean).map((document, index) => {
    const object = document as KubeObject;
    if (!object.apiVersion || !object.kind || !object.metadata?.name) {
      throw new Error(
        `Object ${index + 1} needs apiVersion, kind and metadata.name`,
      );
    }
    return object;
  });
}
