import {
  annotated,
  application,
  builder,
  claim,
  configMap,
  labelled,
  namespace,
  secret,
} from '../../__testUtils__/objects';
import { planOf, synced } from '../../__testUtils__/plans';

const account = builder('v1', 'ServiceAccount');
const binding = builder('rbac.authorization.k8s.io/v1', 'RoleBinding');
const policy = builder('networking.k8s.io/v1', 'NetworkPolicy');
const generated = labelled({ 'generate.kyverno.io/policy-name': 'defaults' });
const reflects = value =>
  annotated({ 'reflector.v1.k8s.emberstack.com/auto-reflects': value });

function removesNamespace(contents) {
  const root = application('shop', synced());
  const { blocked, removes } = planOf('finalize', root, [
    root,
    namespace('shop'),
    contents,
  ]);
  expect(blocked).toEqual([]);
  return removes.includes('Namespace/shop');
}

describe('finalize', () => {
  it.each([
    ['Kubernetes', [account('default'), configMap('kube-root-ca.crt')]],
    [
      'OpenShift',
      [
        ['builder', 'deployer', 'pipeline'].flatMap(name => [
          account(name),
          secret(`${name}-dockercfg-x7k2p`),
          secret(`${name}-token-9qzt4`),
        ]),
        [
          'admin',
          'system:deployers',
          'system:image-builders',
          'pipelines-scc-rolebinding',
        ].map(name => binding(name)),
        configMap('config-trusted-cabundle'),
      ],
    ],
    ['GKE', builder('v1', 'ResourceQuota')('gke-resource-quotas')],
    [
      'Rancher',
      [
        binding(
          'rb-x7k2p',
          labelled({ 'authz.cluster.cattle.io/rtb-owner-updated': 'p_1' }),
        ),
        policy('np-default', labelled({ 'cattle.io/creator': 'norman' })),
      ],
    ],
    [
      'this plugin’s chart or rbac/',
      [
        binding(
          'access-actor-restart',
          labelled({ 'app.kubernetes.io/name': 'reconciliation-health' }),
        ),
        binding('reconciliation-health-read'),
      ],
    ],
    ['Istio', configMap('istio-ca-crl')],
    ['Kyverno', policy('deny-all', generated)],
    [
      'trust-manager',
      configMap('roots', labelled({ 'trust.cert-manager.io/bundle': 'roots' })),
    ],
    ['a reflector', secret('registry', reflects('True'))],
  ])('removes a namespace that holds only what %s adds', (_, contents) => {
    expect(removesNamespace(contents)).toBe(true);
  });

  it.each([
    ['an account named as on OpenShift, elsewhere', account('deployer')],
    [
      'someone’s own account on OpenShift',
      [binding('system:image-pullers'), account('billing')],
    ],
    [
      'a binding that is only named like ours',
      binding('reconciliation-health-team'),
    ],
    ['a generated claim', claim('cache', generated)],
    ['a Secret that is not a copy', secret('registry', reflects('False'))],
    [
      'a policy that someone made in Rancher',
      policy('ours', labelled({ 'cattle.io/creator': 'norman' })),
    ],
  ])('leaves a namespace that holds %s', (_, contents) => {
    expect(removesNamespace(contents)).toBe(false);
  });
});
