import { parseAllDocuments } from 'yaml';
import type { KubeObject, Manifests } from './types';

export function parseManifests(manifests: Manifests): KubeObject[] {
  const documents: unknown[] =
    typeof manifests === 'string'
      ? parseAllDocuments(manifests).map(document => {
          if (document.errors.length > 0) throw document.errors[0];
          return document.toJS();
        })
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
