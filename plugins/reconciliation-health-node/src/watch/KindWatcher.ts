import type { ClusterObject, KindCoverage } from 'reconciliation-health-engine';
import type {
  ApiDiscovery,
  KindLocation,
  WantedKind,
} from '../read/ApiDiscovery';
import type { ServedKind } from '../read/Collection';
import { coverageOfReads, coverageOfUnlisted } from '../read/coverage';
import { CollectionMirror } from './CollectionMirror';
import { KindChanges } from './KindChanges';
import type { WatchContext } from './WatchContext';

const notListedYet = 'It has not been listed yet.';
const wholeCluster = '';
/** Each costs a connection per kind. */
const maxFallbackNamespaces = 50;
/** Most guessed namespaces stay forbidden, so they are asked about less often. */
const fallbackBackoffFactor = 10;

export interface Scopes {
  namespaces: readonly string[];
  fallbackNamespaces: readonly string[];
}

/** Follows one kind: where it is served, and in which namespaces it can be read. */
export class KindWatcher {
  private location?: KindLocation;
  private locating = false;
  private lastLookFailed = false;
  private stopped = false;
  /** Left out until someone asks for changes. */
  private changes?: KindChanges;
  private readonly mirrors = new Map<string, CollectionMirror>();

  constructor(
    readonly kind: WantedKind,
    private readonly context: WatchContext,
    private readonly scopes: Scopes,
  ) {}

  /** Every part was listed, or has a reason why not. */
  get settled(): boolean {
    return (
      this.location !== undefined &&
      this.all().every(mirror => mirror.listed || mirror.fault)
    );
  }

  /** Looks the kind up, unless it is known to be where it was. */
  async locate(discovery: ApiDiscovery): Promise<void> {
    const inDoubt =
      this.location?.state !== 'served' ||
      this.all().some(mirror => mirror.fault?.status === 404);
    if (this.locating || this.isServing() || !inDoubt) return;
    this.locating = true;
    const location = await discovery.locate(this.kind).finally(() => {
      this.locating = false;
    });
    // One failure may be the whole cluster's. The next look comes only once the cluster answers.
    const isFirstFailure =
      location.state === 'not-read' && !this.lastLookFailed;
    this.lastLookFailed = location.state === 'not-read';
    if (isFirstFailure && this.location?.state === 'not-served') return;
    if (this.stopped || this.isServing()) return;
    if (JSON.stringify(location) === JSON.stringify(this.location)) return;
    this.location = location;
    this.keepOnly([]);
    this.adjustScopes();
    this.context.onChange();
  }

  adjustScopes(): void {
    if (this.stopped || this.location?.state !== 'served') return;
    const { served } = this.location;
    const wanted = this.wantedScopes(served);
    this.keepOnly(wanted);
    for (const scope of wanted.filter(name => !this.mirrors.has(name))) {
      const isGuess = scope !== wholeCluster && wanted.includes(wholeCluster);
      const mirror = new CollectionMirror(
        { ...served, namespace: scope || undefined },
        this.context,
        {
          maxBackoffMs:
            this.context.timing.maxBackoffMs *
            (isGuess ? fallbackBackoffFactor : 1),
          onTurn: () => this.onTurn(),
          onEvent: key => this.changes?.noteEvent(key),
        },
      );
      this.mirrors.set(scope, mirror);
    }
  }

  /** What a broken watch saw last is kept, so that a fault resolves no finding. What was refused is left out. */
  *objects(): Generator<ClusterObject> {
    for (const mirror of this.mirrors.values()) {
      if (!mirror.refused) yield* mirror.objects.values();
    }
  }

  /** Since the last call. The first gives all its objects. */
  takeChanges(): Iterable<[string, ClusterObject | undefined]> {
    this.changes ??= new KindChanges();
    return this.changes.take(
      this.all()
        .filter(({ refused }) => !refused)
        .map(({ objects }) => objects),
    );
  }

  /** Its place is not known, or a watch has a fault that a look at the cluster may explain. */
  get isInDoubt(): boolean {
    return (
      !this.location ||
      (this.lastLookFailed && this.location.state === 'not-served') ||
      this.all().some(({ fault }) => fault && fault.status !== 403)
    );
  }

  probe(): void {
    this.mirrors.forEach(mirror => mirror.probe());
  }

  /** Watches that broke before `brokenBefore` count as not read. */
  coverage(brokenBefore: number): KindCoverage {
    const { location = { state: 'not-read', reason: notListedYet } } = this;
    if (location.state !== 'served') {
      return coverageOfUnlisted(this.kind, location);
    }
    // A guess comes from some entity's annotation, and every entity's readers see the reason.
    const told = this.all().filter(
      mirror =>
        !this.mirrors.has(wholeCluster) ||
        !mirror.collection.namespace ||
        countsAsRead(mirror, brokenBefore),
    );
    const coverage = coverageOfReads(
      this.kind,
      told.map(mirror => ({
        namespace: mirror.collection.namespace,
        reason: countsAsRead(mirror, brokenBefore)
          ? undefined
          : mirror.fault?.reason ?? notListedYet,
      })),
    );
    const isForbidden = this.all().some(({ fault }) => fault?.status === 403);
    const { group, plural } = location.served;
    const rule = `{apiGroups: ["${group}"], resources: [${plural}], verbs: [list, watch]}`;
    return coverage.reason && isForbidden
      ? {
          ...coverage,
          reason: `${coverage.reason} The RBAC rule \`${rule}\` would allow it.`,
        }
      : coverage;
  }

  /** Until when the parts that count as read were current. Infinity if they still are. */
  currentUntil(brokenBefore: number): number {
    return Math.min(
      ...this.all()
        .filter(mirror => countsAsRead(mirror, brokenBefore))
        .map(mirror => mirror.fault?.currentUntil ?? Infinity),
    );
  }

  reconnect(outageBegan: number): void {
    this.mirrors.forEach(mirror => mirror.reconnect(outageBegan));
  }

  stop(): void {
    this.stopped = true;
    this.mirrors.forEach(mirror => mirror.stop());
  }

  private all(): CollectionMirror[] {
    return [...this.mirrors.values()];
  }

  /** A starting server leaves custom kinds out of discovery, so only a refusal makes us give up a watch. */
  private isServing(): boolean {
    return this.all().some(mirror => !mirror.refused);
  }

  private onTurn(): void {
    this.adjustScopes();
    this.context.onTurn();
  }

  private wantedScopes({ namespaced }: ServedKind): readonly string[] {
    const { namespaces, fallbackNamespaces } = this.scopes;
    if (!namespaced) return [wholeCluster];
    if (namespaces.length > 0) return namespaces;
    const fault = this.mirrors.get(wholeCluster)?.fault;
    return fault?.refused && fault.status === 403
      ? [wholeCluster, ...fallbackNamespaces.slice(0, maxFallbackNamespaces)]
      : [wholeCluster];
  }

  private keepOnly(scopes: readonly string[]): void {
    for (const [scope, mirror] of this.mirrors) {
      if (scopes.includes(scope)) continue;
      mirror.stop();
      this.mirrors.delete(scope);
    }
  }
}

function countsAsRead(mirror: CollectionMirror, brokenBefore: number) {
  const {
    noticedAt = Infinity,
    isHung,
    currentUntil = noticedAt,
  } = mirror.fault ?? {};
  const brokenSince = isHung ? currentUntil : noticedAt;
  return mirror.listed && !mirror.refused && brokenSince >= brokenBefore;
}
