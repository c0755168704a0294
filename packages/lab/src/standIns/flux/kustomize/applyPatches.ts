import { applyPatch, JsonPatchError, type Operation } from 'fast-json-patch';
import { splitApiVersion } from '../../../kube/splitApiVersion';
import type { KubeObject } from '../../../kube/types';
import { messageOf } from '../../../util/messageOf';
import { parseYaml } from '../../../util/parseYaml';
import { NotReadyError } from '../NotReadyError';
import type { Patch } from './types';

/** Applies a Kustomization's JSON patches, and fails in Kustomize's words. */
export function applyPatches(
  objects: KubeObject[],
  patches: Patch[],
): KubeObject[] {
  try {
    return objects.map(object =>
      patches
        .filter(({ target }) => isTarget(object, target))
        .flatMap(operationsOf)
        .reduce(applyOperation, object),
    );
  } catch (error) {
    throw new NotReadyError(
      'BuildFailed',
      `kustomize build failed: ${messageOf(error)}`,
    );
  }
}

function isTarget(
  { apiVersion, kind, metadata }: KubeObject,
  target: Patch['target'] = {},
): boolean {
  const actual: Record<string, string | undefined> = {
    ...splitApiVersion(apiVersion),
    kind,
    name: metadata.name,
    namespace: metadata.namespace,
  };
  return Object.entries(target).every(([field, pattern]) => {
    if (!(field in actual))
      throw new Error(`the lab cannot select a patch's target by ${field}`);
    return new RegExp(`^(?:${pattern})$`).test(actual[field] ?? '');
  });
}

function operationsOf({ patch }: Patch): Operation[] {
  const operations = parseYaml(patch);
  if (!Array.isArray(operations))
    throw new Error('the lab applies only JSON patches, not strategic merges');
  return operations;
}

function applyOperation(object: KubeObject, operation: Operation): KubeObject {
  const { op, path } = operation;
  try {
    return applyPatch(object, [operation], true, false).newDocument;
  } catch (error) {
    if (!(error instanceof JsonPatchError)) throw error;
    if (error.name === 'TEST_OPERATION_FAILED')
      throw new Error(`testing value ${path} failed: test failed`);
    const subject = op === 'test' ? '' : 'doc ';
    throw new Error(
      error.name.includes('PATH')
        ? `${op} operation does not apply: ${subject}is missing path: ${path}: missing value`
        : error.message.split('\n')[0],
    );
  }
}
