import { ConfigReader } from '@backstage/config';
import { readSettings } from '../config/readSettings';
import { linksOfFinding, linksOfObject } from './links';

const read = (...links) =>
  readSettings(new ConfigReader({ reconciliationHealth: { links } })).links;
const url =
  'https://{cluster}.example.com/{kind}/{name}?e={entity}&c={code}&from={since}';
const pod = { kind: 'Pod', namespace: 'shop', name: 'web-1' };
const finding = {
  code: 'pod.crash-loop',
  cluster: 'east',
  since: '2030-01-01T00:00:00Z',
  chain: [{ kind: 'Deployment', namespace: 'shop', name: 'web' }, pod],
};
const about = subject => [
  `https://east.example.com/${subject}?e=shop&c=pod.crash-loop&from=2030-01-01T00%3A00%3A00Z`,
];

it.each([
  [{ codes: ['pod.crash-loop'] }, about('Deployment/web'), false],
  [{ codes: ['pod.*'], kinds: ['Pod'] }, about('Pod/web-1'), false],
  [{ kinds: ['Pod'] }, about('Pod/web-1'), true],
  [{ codes: ['pod.crash'] }, undefined, false],
  [{ codes: ['pod.*'], kinds: ['Job'] }, undefined, false],
])('with %j, links a finding to %s, and a pod: %s', (where, urls, isOnPod) => {
  const links = read({ title: 'Graphs', url, ...where });
  expect(linksOfFinding(links, finding, 'shop')?.map(one => one.url)).toEqual(
    urls,
  );
  expect(
    Boolean(linksOfObject(links, pod, { cluster: 'east', entity: 'shop' })),
  ).toBe(isOnPod);
});

it('keeps a name from a cluster as text', () => {
  const links = read({
    title: 'Graphs',
    url: 'https://example.com/?n={name}',
    kinds: ['Role'],
  });
  expect(
    linksOfObject(
      links,
      { kind: 'Role', name: 'a&b=#{code}' },
      { cluster: 'east', entity: 'shop' },
    ),
  ).toEqual([
    { title: 'Graphs', url: 'https://example.com/?n=a%26b%3D%23%7Bcode%7D' },
  ]);
});

it.each([
  [
    { url: 'https://example.com/{pod}' },
    /links\[0\]\.url.*unknown placeholder \{pod\}/,
  ],
  [{ url: 'ftp://example.com' }, /http or https/],
  [{ url: 'https://{name}.example.com' }, /no placeholder but \{cluster\}/],
  [{ kinds: [] }, /'codes', 'kinds' or both/],
  [{ kind: 'Pod' }, /kind/],
])('refuses %j', (wrong, message) => {
  expect(() =>
    read({ title: 'Graphs', url, kinds: ['Pod'], ...wrong }),
  ).toThrow(message);
});
