import {
  type Access,
  accessIn,
  type AccessNeed,
  type AccessReview,
} from 'reconciliation-health-engine';
import { findMissingAccess } from '../access/findMissingAccess';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { failureOf } from './greet';

/** Each costs a request, and under a webhook authorizer one for each chart value. */
const maxGuesses = 100;

export interface Places {
  /** Asked about in full. */
  given: readonly string[];
  /** Where else the credential may have been granted something, the likeliest first. Nothing if that is not known. */
  guess(): Promise<readonly string[] | undefined>;
}

const keyOf = ({ verb, group, resource, namespace }: Access) =>
  [verb, group, resource, namespace].join(' ');

/** One need for each chart value. In a namespace that has none of these, the rest is not worth asking for. */
function samplesOf(needs: readonly AccessNeed[]): AccessNeed[] {
  const samples = new Map<string, AccessNeed>();
  for (const need of [...needs.filter(({ optional }) => !optional), ...needs])
    if (!samples.has(need.value)) samples.set(need.value, need);
  return [...samples.values()];
}

/** What a credential lacks in the cluster as a whole, and in which namespaces it has that. */
export async function reviewAccess(
  connection: ClusterConnection,
  needs: readonly AccessNeed[],
  { given, guess }: Places,
  signal: AbortSignal,
): Promise<AccessReview> {
  const missing = await findMissingAccess(connection, needs, { signal });
  const local = missing.filter(({ scope }) => scope === 'namespace');
  const granted = new Set<string>();
  const asked = new Set<string>();

  async function askIn(namespaces: readonly string[], these: AccessNeed[]) {
    const wanted = namespaces.length > 0 ? accessIn(these, namespaces) : [];
    const refused = new Set(
      (await findMissingAccess(connection, wanted, { signal })).map(keyOf),
    );
    const allowed = wanted.filter(access => !refused.has(keyOf(access)));
    for (const access of allowed) granted.add(keyOf(access));
    for (const namespace of namespaces) asked.add(namespace);
    return [...new Set(allowed.flatMap(({ namespace }) => namespace ?? []))];
  }

  async function askElsewhere(): Promise<string | undefined> {
    const guesses = (await guess())?.filter(name => !given.includes(name));
    if (!guesses) return 'The namespaces cannot be listed.';
    const some = guesses.slice(0, maxGuesses);
    await askIn(await askIn(some, samplesOf(local)), local);
    return guesses.length > some.length
      ? `Only ${some.length} of ${guesses.length} were.`
      : undefined;
  }

  await askIn(given, local);
  const whyPartial =
    local.length > 0
      ? await askElsewhere().catch(error => failureOf(error, signal).message)
      : undefined;
  return {
    lacks: missing.map(need => ({
      need,
      grantedIn: [...asked]
        .filter(namespace => granted.has(keyOf({ ...need, namespace })))
        .sort(),
    })),
    whyPartial,
  };
}
