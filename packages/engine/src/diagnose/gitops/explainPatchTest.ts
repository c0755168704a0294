import type { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { titled } from '../../cluster/kinds/named';
import { code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Explanation } from './Explanation';

export const explainPatchTestEntries = {
  'kustomization.patch-test-failed': {
    title: 'A patch’s test fails',
    meaning:
      'A JSON Patch `test` found another value, or nothing, at its path. The build fails and nothing is applied. The patch and its target are named if the patch is in `spec.patches`.',
    causes: [
      'A list in the base was reordered, or gained or lost an entry.',
      'The base renamed or dropped the field.',
    ],
    fix: 'Find where the value is now, and correct the path in the `test` and the operations after it. Keep the test.',
  },
} satisfies Entries;
type Code = keyof typeof explainPatchTestEntries;

const WRONG_VALUE = /testing value (\/\S*) failed/;
const NO_PARENT =
  /test operation does not apply: (?:doc )?is missing path: "?(\/[^\s"]*?)"?(?::\s|$)/;

/** Kustomize names only the path of a failed `test`: neither the patch nor the object. */
export function explainPatchTest(
  kustomization: Kustomization,
  message: string,
): Explanation<Code> | undefined {
  const missing = NO_PARENT.exec(message)?.[1];
  const path = missing ?? WRONG_VALUE.exec(message)?.[1];
  if (!path) return undefined;
  const patches = (kustomization.spec.patches ?? []).flatMap(
    ({ testedPaths, target = {} }, index) => {
      if (!testedPaths.includes(path)) return [];
      const which = target.name ?? target.labelSelector;
      const aim = sentences(target.kind, which && code(which));
      return [sentences(code(`spec.patches[${index}]`), aim && `for ${aim}`)];
    },
  );
  return {
    code: 'kustomization.patch-test-failed',
    summary: sentences(
      `${titled(
        kustomization,
      )} does not build, so nothing of it is applied: a JSON Patch \`test\` found ${
        missing ? 'nothing' : 'another value than it expects'
      } at ${code(path)}.`,
      patches.length > 0 && `The test is in ${listed(patches, 'or')}.`,
    ),
    evidence: fact('Tested path', path),
    advice: sentences(
      'The base has changed under the overlay, and the test has kept the patch from overwriting the wrong field.',
      /\/\d+(?:\/|$)/.test(path) &&
        'The path holds a list index, so an entry was probably added, removed or reordered.',
      patches.length === 0 &&
        `Search the patches under ${code(
          kustomization.spec.path ?? './',
        )} for that path.`,
      'Build the base, find where the value is now, and correct the path in the `test` and in the operations after it. Keep the test.',
    ),
  };
}
