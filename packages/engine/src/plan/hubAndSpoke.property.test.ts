import fc from 'fast-check';
import {
  changed,
  inNamespace,
  namespace,
  secret,
} from '../__testUtils__/objects';
import { planAcross, SPOKE_URL } from '../__testUtils__/plansAcrossClusters';
import { appShape, build } from '../__testUtils__/randomApps';

const entity = {
  ref: 'component:default/a',
  name: 'a',
  selection: { id: 'a' },
};
const isRoot = ({ metadata }) => metadata.name === 'a-root';
const withoutCluster = names =>
  names.map(name => name.replace(/\b(?:hub|spoke|one):/, '')).sort();

function deployingToSpoke(root) {
  return changed(root, {
    spec:
      root.kind === 'Application'
        ? { destination: { server: SPOKE_URL } }
        : { kubeConfig: { secretRef: { name: 'access' } } },
  });
}

/** Another object under the same name, which nothing manages. */
function lookAlike({ metadata, ...rest }) {
  const { name, namespace: home, uid } = metadata;
  return { ...rest, metadata: { name, namespace: home, uid: `other-${uid}` } };
}

describe('a random application whose root moves to a hub', () => {
  it('gets the same plans from either cluster, and objects of the same name on the hub are left alone', () => {
    let unblocked = 0;
    fc.assert(
      fc.property(
        appShape.filter(({ root }) => root !== 'plain'),
        appShape,
        (a, b) => {
          const objects = [
            ...build(
              'a',
              a,
              changed(inNamespace('argocd'), {
                spec: { targetNamespace: 'shop', releaseName: 'a-root' },
              }),
            ),
            ...build('b', b),
          ];
          const rest = objects.filter(object => !isRoot(object));
          const single = { one: { objects: [objects, namespace('argocd')] } };
          const split = {
            hub: {
              objects: [
                objects.filter(isRoot).map(deployingToSpoke),
                rest
                  .filter(({ kind }) => kind !== 'Application')
                  .map(lookAlike),
                namespace('argocd'),
                secret('access', inNamespace('argocd')),
              ],
            },
            spoke: { objects: rest, knownAs: [SPOKE_URL, 'argocd/access'] },
          };
          const request = { action: 'decommission', entity };
          const expected = planAcross(single, 'one', request);
          if (expected.blocked.length === 0) unblocked++;

          for (const askedIn of ['hub', 'spoke']) {
            const { blocked, writes, removes } = planAcross(
              split,
              askedIn,
              request,
            );
            expect(blocked.sort()).toEqual([...expected.blocked].sort());
            expect(withoutCluster(writes)).toEqual(
              withoutCluster(expected.writes),
            );
            expect(withoutCluster(removes)).toEqual(
              withoutCluster(expected.removes),
            );
            expect(
              [...writes, ...removes].filter(
                name => name.includes('hub:') !== name.endsWith('/a-root'),
              ),
            ).toEqual([]);
          }
        },
      ),
      { seed: 12, numRuns: 60 },
    );
    expect(unblocked).toBeGreaterThan(20);
  });
});
