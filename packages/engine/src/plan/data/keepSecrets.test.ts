import { decommissionOf, ours } from '../../__testUtils__/decommissions';
import {
  builder,
  claim,
  inNamespace,
  ownedBy,
  secret,
  volumeOf,
} from '../../__testUtils__/objects';

const data = claim('data', ours);
const stored = [data, volumeOf(data)];
const sealed = builder('bitnami.com/v1alpha1', 'SealedSecret')('sealed', ours);
const keptIn = ({ steps }) => steps.filter(step => step.startsWith('create '));

describe('the Secrets that are kept with data', () => {
  it.each([
    [
      'one that goes beside it',
      [stored, secret('key', ours)],
      ['create Secret/shop/key'],
    ],
    ['one with no data', [secret('key', ours)], []],
    [
      'one in another namespace',
      [stored, secret('key', ours, inNamespace('other'))],
      [],
    ],
    ['one that stays', [stored, secret('key')], []],
    [
      'one that goes with its owner',
      [stored, sealed, secret('sealed', ownedBy(sealed))],
      ['create Secret/shop/sealed'],
    ],
  ])('for %s', (_, objects, steps) => {
    expect(keptIn(decommissionOf(objects))).toEqual(steps);
  });

  it('are copied before any delete, and named with the volume', () => {
    const { steps, plan } = decommissionOf([stored, secret('key', ours)]);
    expect(steps.indexOf('create Secret/shop/key')).toBeLessThan(
      steps.findIndex(step => step.startsWith('delete ')),
    );
    expect(plan.volumes).toMatchObject([{ secrets: ['key'] }]);
  });

  it('have to be given up by name where there is no key to encrypt them with', () => {
    const result = decommissionOf(
      [stored, secret('key', ours)],
      {},
      { cannotKeepSecrets: true },
    );
    expect([
      keptIn(result),
      result.plan.unknownEffects.map(({ name }) => name),
    ]).toEqual([[], ['lose Secret/shop/key']]);
  });
});
