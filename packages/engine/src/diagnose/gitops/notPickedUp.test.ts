import { alarmsOf, onlyAlarmOf } from '../../__testUtils__/diagnose';
import {
  gitRepository,
  helmRepository,
} from '../../__testUtils__/gitOpsObjects';
import { kustomization } from '../../__testUtils__/objects';
import { createdAgo } from '../../__testUtils__/workloads';

const untouched = { status: { observedGeneration: -1, conditions: [] } };

describe('a Flux object that no controller has touched', () => {
  it.each([
    ['kustomize-controller', kustomization],
    ['source-controller', gitRepository],
  ])('is one finding for the %s', (controller, build) => {
    const alarm = onlyAlarmOf([build('a', untouched), build('b', untouched)]);
    expect(alarm).toMatchObject({
      code: 'flux.not-picked-up',
      affectedCount: 2,
    });
    expect(alarm.advice).toContain(controller);
  });

  it.each([
    ['new', kustomization('a', untouched, createdAgo(3))],
    ['suspended', kustomization('a', untouched, { spec: { suspend: true } })],
    [
      'an OCI address',
      helmRepository('a', untouched, { spec: { type: 'oci' } }),
    ],
  ])('is fine if it is %s', (_, object) => {
    expect(alarmsOf([object])).toEqual([]);
  });
});
