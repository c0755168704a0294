import { slimItem } from './Collection';

const collection = {
  apiVersion: 'example.com/v1',
  group: 'example.com',
  kind: 'Thing',
};
const odd = {
  metadata: { name: 'odd', namespace: 'shop', labels: { app: 'shop' } },
  status: {
    get conditions() {
      throw new Error('Too deep');
    },
  },
};

it('keeps for a scan the name of an object that cannot be read', () => {
  expect(slimItem(odd, collection)).toMatchObject({
    name: 'odd',
    labels: { app: 'shop' },
    unreadable: 'Too deep',
  });
});

it('lets a plan fail on it', () => {
  expect(() => slimItem(odd, { ...collection, isForPlan: true })).toThrow(
    'Too deep',
  );
});
