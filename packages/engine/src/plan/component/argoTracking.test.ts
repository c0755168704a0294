import {
  annotated,
  application,
  changed,
  deployment,
  inNamespace,
  labelled,
  trackedBy,
} from '../../__testUtils__/objects';
import { planOf, synced } from '../../__testUtils__/plans';

const installedBy = id =>
  annotated({ 'argocd.argoproj.io/installation-id': id });
const web = trackedBy('shop', deployment('web'));
const worker = deployment('worker');
const trackedWorker = trackedBy('shop', worker);
const longName = `${'a'.repeat(62)}-shop`;

function isRemoved(object, { isListed, first = web, name = 'shop' }) {
  const root = application(
    name,
    synced(trackedBy(name, first), isListed ? object : []),
  );
  const { plan, blocked } = planOf('decommission', root, [
    root,
    trackedBy(name, first),
    object,
  ]);
  expect(blocked).toEqual([]);
  return plan.removes.some(({ uid }) => uid === object.metadata.uid);
}

describe("a member of an Application, by Argo CD's own rules", () => {
  it.each([
    ['the common label', { 'app.kubernetes.io/instance': 'shop' }, true],
    ["Argo CD's label", { 'argocd.argoproj.io/instance': 'shop' }, true],
    ['a label with a key of its own', { 'corp.test/instance': 'shop' }, true],
    [
      'the namespace in its label',
      { 'app.kubernetes.io/instance': 'argocd_shop' },
      true,
    ],
    ["another's label", { 'app.kubernetes.io/instance': 'billing' }, false],
    [
      "a chart's label beside another's",
      {
        'app.kubernetes.io/instance': 'shop',
        'argocd.argoproj.io/instance': 'billing',
      },
      false,
    ],
    ['a label that tracks nothing', { app: 'shop' }, false],
  ])('is decided for a listed object with %s', (_, labels, expected) => {
    expect(
      isRemoved(changed(worker, labelled(labels)), { isListed: true }),
    ).toBe(expected);
  });

  it('is one whose label had to be cut short', () => {
    const object = changed(
      worker,
      labelled({ 'app.kubernetes.io/instance': 'a'.repeat(62) }),
    );
    expect(isRemoved(object, { isListed: true, name: longName })).toBe(true);
  });

  it('is not a copy that kept the tracking id and the label of its original', () => {
    const copy = deployment(
      'web',
      inNamespace('restored'),
      annotated(web.metadata.annotations),
      labelled({ 'app.kubernetes.io/instance': 'shop' }),
    );
    expect(isRemoved(copy, { isListed: true })).toBe(false);
  });

  it.each([
    ['the same installation id', 'a', 'a', true],
    ['no installation id, like the rest', undefined, undefined, true],
    ['another installation id', 'a', 'b', false],
    ['an installation id that the rest lack', undefined, 'b', false],
    ['no installation id, unlike the rest', 'a', undefined, false],
  ])('is decided for an unlisted object with %s', (_, rest, own, expected) => {
    expect(
      isRemoved(changed(trackedWorker, installedBy(own)), {
        isListed: false,
        first: changed(web, installedBy(rest)),
      }),
    ).toBe(expected);
  });
});
