import { detailsOf } from './detailsOf';

const surroundings = { ownersOf: () => [], isSilenced: () => false };

/** Each has a finding of its own, and only the last still suffers. */
const sufferers = length =>
  Array.from({ length }, (_, index) => ({
    entityRef: `component:default/c${index}`,
    cluster: 'lab',
    since: index,
    suffering: [],
    explanations: [{ id: `f${index}`, firstSeenAt: index }],
    end: index < length - 1 ? { at: 1000, how: 'recovered' } : undefined,
  }));

it.each([
  [50, undefined],
  [51, { explanations: 1 }],
  [203, { sufferers: 3, explanations: 153 }],
])('of %i sufferers, says that it leaves out %j', (length, omitted) => {
  const details = detailsOf(sufferers(length), surroundings);
  expect(details.omitted).toEqual(omitted);
  expect(details.sufferers).toHaveLength(Math.min(length, 200));
  expect(details.sufferers[0].entityRef).toBe(
    `component:default/c${length - 1}`,
  );
  expect(details.explanations).toHaveLength(50);
  expect(details.explanations.at(-1).id).toBe(`f${length - 1}`);
});
