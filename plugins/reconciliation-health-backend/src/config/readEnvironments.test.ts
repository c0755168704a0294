import { ConfigReader } from '@backstage/config';
import { readEnvironments } from './readEnvironments';

const read = environments =>
  readEnvironments(new ConfigReader({ environments }), 'root');
const prod = { name: 'prod', clusters: ['east'] };

it.each([
  [[prod, prod], "root.environments[1].name': 'prod' is listed twice"],
  [
    [{ ...prod, clusters: [] }],
    "root.environments[0].clusters': expected at least one",
  ],
  [
    [{ ...prod, namespaces: ['Shop'] }],
    "root.environments[0].namespaces': expected namespace names",
  ],
  [
    [{ ...prod, namespace: ['shop'] }],
    "root.environments[0].namespace': unknown key",
  ],
  [
    [prod, { ...prod, name: 'staging' }],
    "root.environments[1].clusters': 'prod' has all of",
  ],
])('refuses %j', (environments, problem) => {
  expect(() => read(environments)).toThrow(problem);
});
