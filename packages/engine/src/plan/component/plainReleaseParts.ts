import { isKeptByHelm } from '../../cluster/cascade';
import { helmRunOf } from '../../cluster/helmRunOf';
import { findListed } from '../../cluster/holdingsOf';
import { Secret } from '../../cluster/kinds/core/Secret';
import { isHookOf } from '../../cluster/plainReleaseHooks';
import {
  hasGitOpsManager,
  type PlainRelease,
  plainReleasesAmong,
  plainReleasesIn,
  releaseNamed,
} from '../../cluster/plainReleasesIn';
import { entriesOf, provenObjectsOf } from '../../cluster/provenObjectsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import {
  requirePlainRecords,
  requireRunEnded,
} from '../removal/plainReleaseGuards';
import {
  confirmedFateOf,
  noteReleaseStays,
  noteUnrecorded,
  noteWhatHelmWouldDo,
} from './plainReleaseNotes';
import type { EarlierRemoval } from './sparing';
import {
  appsOf,
  isKeptBy,
  type Selected,
  whyReleaseStays,
} from './whyReleaseStays';

/** What plain Helm releases add to a component. */
export interface PlainReleaseParts {
  members: ClusterObject[];
  /** Helm's records of the releases that go whole, in the order in which to delete them. */
  records: ClusterObject[];
  spared: Map<ClusterObject, string>;
}

interface Claim extends Selected {
  earlier: EarlierRemoval | undefined;
}

const KEPT = 'Its chart tells Helm to keep it.';
const UNLISTED = 'It names a Helm release whose records do not list it.';
const HOOK_SECRET =
  'A Helm hook made it, and it may hold a password that retained data needs.';

function releasesTouchedBy({ graph }: Draft, { seeds }: Claim): PlainRelease[] {
  const hooks = [...seeds].filter(seed => seed.annotations['helm.sh/hook']);
  return unique([
    ...plainReleasesAmong(graph, seeds),
    ...hooks.flatMap(hook =>
      plainReleasesIn(graph.of(hook)).filter(release =>
        isHookOf(graph, release, hook),
      ),
    ),
  ]);
}

/** Spares what only one side says is the release's. */
function spareUnproven(
  draft: Draft,
  release: PlainRelease,
  { seeds }: Claim,
  spared: PlainReleaseParts['spared'],
): void {
  const { graph } = draft;
  const proven = provenObjectsOf(graph, release);
  for (const entry of entriesOf(release)) {
    const object = findListed(graph, entry);
    if (object && !proven.has(object) && !seeds.has(object))
      spared.set(
        object,
        `${releaseNamed(release)} lists it, but it does not name that release.`,
      );
  }
  const unlisted = release.objects.filter(
    object =>
      !proven.has(object) &&
      !spared.has(object) &&
      // A copy has the entity's label too, if the original does.
      !(seeds.has(object) && object.namespace === release.namespace),
  );
  for (const object of unlisted) spared.set(object, UNLISTED);
  // After a failed rollback, what still runs may be in a superseded record only.
  const statuses = release.revisions.map(({ status }) => status);
  if (statuses.includes('superseded') && !statuses.includes('deployed'))
    noteUnrecorded(draft, release, unlisted);
}

function addHookLeftovers(
  { graph }: Draft,
  release: PlainRelease,
  { members, spared }: PlainReleaseParts,
): void {
  for (const object of graph.of(release).contentsOf(release.namespace)) {
    if (!isHookOf(graph, release, object)) continue;
    members.push(object);
    if (isKeptByHelm(object)) spared.set(object, KEPT);
    else if (Secret.is(object)) spared.set(object, HOOK_SECRET);
  }
}

function requireNoNewRevision(draft: Draft, release: PlainRelease): void {
  const [{ secret, version }] = release.revisions;
  if (draft.confirmed && !draft.confirmed.removes(secret))
    draft.block(
      'changed',
      `Helm has run since the plan was confirmed: ${releaseNamed(
        release,
      )} now has a revision ${version}.`,
      secret,
    );
}

function addRelease(
  draft: Draft,
  release: PlainRelease,
  claim: Claim,
  parts: PlainReleaseParts,
): void {
  const { graph } = draft;
  const { seeds } = claim;
  // This mark outlives the records.
  for (const object of release.objects)
    if (seeds.has(object) && isKeptByHelm(object))
      parts.spared.set(object, KEPT);
  const fate = draft.confirmed && confirmedFateOf(draft.confirmed, release);
  if (fate === 'unseen' || !requirePlainRecords(draft, release)) return;
  if (release.revisions.length === 0) {
    const left = release.objects.filter(object => !isKeptByHelm(object));
    if (!claim.earlier && left.some(object => seeds.has(object)))
      noteUnrecorded(
        draft,
        release,
        left.filter(object => !seeds.has(object)),
      );
    return;
  }

  for (const entry of entriesOf(release)) draft.lookUp(entry);
  const proven = provenObjectsOf(graph, release);
  const records = release.revisions.map(({ secret }) => secret).reverse();
  const isOnlyNamed = ![...seeds].some(
    seed =>
      proven.has(seed) ||
      records.includes(seed) ||
      isHookOf(graph, release, seed),
  );
  if (isOnlyNamed) return;
  const run = helmRunOf(release, draft.context);
  // The workloads that stated its timeout may have gone by now.
  const wasJudged =
    run &&
    draft.confirmed?.isUnderWay(graph) &&
    draft.confirmed.removes(run.revision.secret);
  if (run && !wasJudged) requireRunEnded(draft, release, run);

  const isKept = (object: ClusterObject) => isKeptBy(graph, release, object);
  const objects = [...proven.keys()];
  const why =
    whyReleaseStays(draft, release, claim) ??
    (fate === 'stays' && 'the confirmed plan leaves it');
  if (why) {
    const own = objects.filter(object => seeds.has(object));
    for (const object of own.filter(isKept)) parts.spared.set(object, KEPT);
    for (const record of records.filter(one => seeds.has(one)))
      parts.spared.set(record, `The release stays, because ${why}.`);
    noteReleaseStays(
      draft,
      release,
      why,
      own.filter(object => !isKept(object)),
    );
    return;
  }

  requireNoNewRevision(draft, release);
  parts.members.push(...objects);
  parts.records.push(...records);
  for (const object of objects) {
    if (isKept(object)) parts.spared.set(object, KEPT);
    else if (hasGitOpsManager(graph, object) && !seeds.has(object))
      parts.spared.set(object, 'A GitOps tool has taken it over.');
  }
  addHookLeftovers(draft, release, parts);
  spareUnproven(draft, release, claim, parts.spared);
  // Under way these may be the records that Flux has left, whose hooks the plan has judged as Flux's.
  if (!draft.confirmed)
    noteWhatHelmWouldDo(
      draft,
      release,
      appsOf(graph, release).filter(one => !seeds.has(one)),
    );
}

/** A plain release goes whole with any of its workloads, unless another component has one in it too. */
export function plainReleaseParts(
  draft: Draft,
  claim: Claim,
): PlainReleaseParts {
  const parts: PlainReleaseParts = {
    members: [],
    records: [],
    spared: new Map(),
  };
  // Once the records have gone, nothing else says why these stay.
  for (const { ref, why } of claim.earlier?.component?.spares ?? []) {
    const object = draft.graph.find(ref);
    if (
      object &&
      claim.seeds.has(object) &&
      [KEPT, UNLISTED, HOOK_SECRET].includes(why)
    )
      parts.spared.set(object, why);
  }
  for (const release of releasesTouchedBy(draft, claim))
    addRelease(draft, release, claim, parts);
  return parts;
}
