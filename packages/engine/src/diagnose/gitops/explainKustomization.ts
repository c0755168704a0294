import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { titled } from '../../cluster/kinds/named';
import type { Condition } from '../../model/ClusterObject';
import { code, excerpt, sentences } from '../../model/util/wording';
import { applyRefusalIn, ledBy } from '../refusals/applyRefusalIn';
import type { Entries } from '../rule/FindingEntry';
import { explainPatchTest, explainPatchTestEntries } from './explainPatchTest';
import type { Explanation } from './Explanation';

export const explainKustomizationEntries = {
  ...explainPatchTestEntries,
  'kustomization.path-not-found': {
    title: 'The path is not in the source',
    meaning: 'The source was fetched, and has no folder at `spec.path`.',
    causes: [
      'The folder was moved or renamed.',
      'The source follows another branch or tag, or ignores the folder.',
    ],
    fix: 'Correct the path or restore the folder. With `prune`, an empty folder deletes all that was applied.',
  },
  'kustomization.kind-missing': {
    title: 'A kind has no CRD',
    meaning:
      'The dry run fails on a kind that the cluster does not serve, which stops the whole batch.',
    causes: [
      'An operator and its custom resources are in the same Kustomization.',
      'The CRD is not installed, or no longer serves that version.',
    ],
    fix: 'Put the operator in a Kustomization with `wait: true`, and its resources in another with `dependsOn`.',
  },
  'kustomization.build-failed': {
    title: 'The manifests do not build',
    meaning:
      'Kustomize, decryption or variable substitution fails, so nothing is applied.',
    causes: [
      'A file is missing or is not valid YAML.',
      'A variable or decryption key is missing.',
    ],
    fix: 'Correct what the message names. `flux build kustomization` shows the same error.',
  },
  'kustomization.apply-failed': {
    title: 'The cluster refuses an object',
    meaning: 'The manifests build, and applying them fails.',
    causes: [
      'An object is invalid, or changes an immutable field.',
      'A webhook refuses it, or the service account may not write it.',
    ],
    fix: 'Correct the object or the permission. Do not use `force` on anything that holds data.',
  },
  'kustomization.prune-failed': {
    title: 'Pruning fails',
    meaning: 'An object that has left the source cannot be deleted.',
    causes: [
      'The service account may not delete it.',
      'A webhook refuses, or is down.',
    ],
    fix: 'Allow the deletion, or keep the object with `kustomize.toolkit.fluxcd.io/prune: disabled`.',
  },
} satisfies Entries;
type Code = keyof typeof explainKustomizationEntries;

const NO_KIND =
  /no matches for kind "([^"]+)"(?: in (?:version|group) "([^"]*)")?/;

/** Why a Kustomization could not be built, applied or pruned. */
export function explainKustomization(
  kustomization: Kustomization,
  { reason, message = '' }: Condition,
  graph: ClusterGraph,
): Explanation<Code> {
  const subject = titled(kustomization);
  const said = message ? `: ${excerpt(message, 240)}` : '';
  const patchTest = explainPatchTest(kustomization, message);
  if (patchTest) return patchTest;
  if (/path not found/.test(message))
    return {
      code: 'kustomization.path-not-found',
      summary: `${subject} applies nothing: the path ${code(
        kustomization.spec.path ?? './',
      )} does not exist in its source.`,
      advice:
        'Correct `spec.path`, or restore the folder on the branch or tag that the source follows. Do not point it at an empty folder: with `prune` that deletes all it has applied.',
    };
  if (/no matches for kind/.test(message)) {
    const [, kind, version] = NO_KIND.exec(message) ?? [];
    return {
      code: 'kustomization.kind-missing',
      summary: `${subject} applies nothing: its dry run fails because the cluster has no CRD for ${
        kind ? `the kind ${code(kind)}` : 'one of its kinds'
      }${version ? ` in ${code(version)}` : ''}.`,
      advice:
        'If the operator that brings the CRD is in this same Kustomization, it will never be installed, since one refused object stops the whole batch. Split them: the operator in one Kustomization with `wait: true`, its custom resources in another with `dependsOn`. Otherwise install the CRD or correct the `apiVersion`.',
    };
  }
  if (reason === 'BuildFailed')
    return {
      code: 'kustomization.build-failed',
      summary: `${subject} does not build, so nothing of it is applied${said}.`,
      advice:
        'Correct the manifest, variable or decryption key that the message names. `flux build kustomization` shows the same error before a commit.',
    };
  if (reason === 'PruneFailed')
    return {
      code: 'kustomization.prune-failed',
      summary: `${subject} cannot remove what has left its source${said}.`,
      advice:
        'Give its service account the right to delete the object, or repair the webhook that refuses. To keep the object, annotate it with `kustomize.toolkit.fluxcd.io/prune: disabled`.',
    };
  const refusal = applyRefusalIn(graph, kustomization, { message });

  return {
    code: 'kustomization.apply-failed',
    ...(refusal && ledBy(refusal)),
    ...(refusal?.isFinal && { actions: [] }),
    summary: `${subject} cannot be applied${
      refusal ? `: ${refusal.clause}` : said
    }.`,
    advice: sentences(
      refusal?.advice ??
        'Correct the object or the permission that the message names.',
      'Until then, later commits are not applied either.',
      /immutable/.test(message) &&
        'Avoid `force` on anything that holds data: it deletes the object and creates it again.',
    ),
  };
}
