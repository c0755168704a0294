import {
  appliedBy,
  conditionAt,
  deploymentWith,
  jobAt,
  manifest,
  MINUTE,
  nodeAt,
  podStatuses,
  releaseAt,
} from '../../../__testUtils__/manifestsAt';

const RUN_MS = 3 * MINUTE;
const UNINSTALL_MS = MINUTE;

export const failures = ['image', 'crash', 'release', 'job'];

/** A component with one failure, and all that can happen to it without mending that. */
export class FailingShop {
  private readonly born = Date.now() - 60 * MINUTE;
  private pods;
  /** When its Job was last created, or its release last tried. */
  private tried = this.born;
  private installed = this.born;
  private nodeLostAt;
  private unread = [];
  private isUnreachable = false;
  private fixedAt = Infinity;

  constructor(private readonly failure, replicas = 1) {
    this.pods = Array(replicas).fill(this.born);
  }

  readonly happenings = {
    replacePod: () => this.pods.splice(0, 1, Date.now()),
    retry: () => (this.tried = Date.now()),
    reinstall: () => {
      this.installed = this.tried =
        Date.now() + (this.failure === 'release' ? UNINSTALL_MS : 0);
      this.pods = this.pods.map(() => this.installed);
    },
    loseNode: () => (this.nodeLostAt ??= Date.now()),
    regainNode: () => (this.nodeLostAt = undefined),
    hidePods: () => (this.unread = ['Pod']),
    hideOwners: () => (this.unread = ['Deployment', 'HelmRelease', 'Job']),
    hideSets: () => (this.unread = ['ReplicaSet']),
    hideEvents: () => (this.unread = ['Event', 'Node']),
    cutOff: () => (this.isUnreachable = true),
    showAll: () => Object.assign(this, { unread: [], isUnreachable: false }),
  };

  fix() {
    this.happenings.showAll();
    this.happenings.regainNode();
    this.fixedAt = this.tried = Date.now();
    this.installed = Math.min(this.installed, this.fixedAt);
    this.pods = this.pods.map(() => this.fixedAt);
  }

  readonly at = now => {
    if (this.isUnreachable) return new Error('Unreachable.');
    const lost =
      this.nodeLostAt && nodeAt('node-0', this.nodeLostAt, 'Unknown');
    return {
      unread: this.unread,
      objects: [
        lost || nodeAt('node-0', 0),
        nodeAt('node-1', 0),
        ...this.objectsAt(now),
      ],
    };
  };

  private objectsAt(now) {
    const isFixed = now >= this.fixedAt;
    const ended = this.tried + RUN_MS;
    if (this.failure === 'job') {
      const outcome = isFixed ? 'Complete' : 'Failed';
      return [
        jobAt(
          'shop/import',
          this.tried,
          now >= ended ? outcome : undefined,
          ended,
        ),
      ];
    }
    const { runs, cannotPull, crashes } = podStatuses;
    const broken = this.failure === 'image' ? cannotPull : crashes;
    const pods = this.pods.map((born, index) => {
      // A pod on a lost node keeps its last status.
      const seen = index === 0 ? Math.max(this.nodeLostAt ?? now, born) : now;
      return {
        born,
        node: `node-${index}`,
        status: (isFixed ? runs : broken)(born, seen),
      };
    });
    if (this.failure !== 'release')
      return deploymentWith('shop/web', this.born, pods);

    const parent = manifest(
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      'shop/root',
      this.born,
      {
        status: {
          observedGeneration: 1,
          conditions: [conditionAt(this.born, 'Ready', 'True')],
          inventory: {
            entries: [
              { id: 'shop_web_helm.toolkit.fluxcd.io_HelmRelease', v: 'v2' },
            ],
          },
        },
      },
    );
    if (now < this.installed) return [parent];
    const outcome = isFixed ? 'ready' : 'stalled';
    const release =
      now < ended
        ? releaseAt('shop/web', this.installed, 'installing', {
            since: this.tried,
          })
        : releaseAt('shop/web', this.installed, outcome, { since: ended });
    Object.assign(release.metadata.labels, appliedBy(parent));
    return [
      parent,
      release,
      ...deploymentWith('shop/web', this.installed, pods, appliedBy(release)),
    ];
  }
}
