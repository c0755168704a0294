import { toPayload } from './toPayload';

const payloadOf = text =>
  toPayload({ id: 'a', title: text, description: text, severity: 'warning' });

it.each([
  ['Job `a` failed.', 'Job a failed.'],
  ['<img src=x> <!channel>', '‹img src=x› ‹!channel›'],
  ['[here](https://example.com)', '[here] (https://example.com)'],
  ['a\r\nBcc: b\0\u202e', 'a Bcc: b'],
])('keeps %j as text', (text, plain) => {
  expect(payloadOf(text)).toMatchObject({ title: plain, description: plain });
});

it('cuts a long title between characters', () => {
  expect(payloadOf('😀'.repeat(300)).title).toBe(`${'😀'.repeat(199)}…`);
});

it.each([
  ['critical', 'critical'],
  ['warning', 'high'],
  ['success', 'normal'],
  ['info', 'low'],
])(
  'sends %s as %s, so that only good news has a green tick',
  (ours, theirs) => {
    expect(
      toPayload({ id: 'a', title: '', description: '', severity: ours })
        .severity,
    ).toBe(theirs);
  },
);
