import { findingsOf, snapshotOf } from '../__testUtils__/diagnose';
import { configMap, job, jobFailedWith, NOW } from '../__testUtils__/objects';
import { describeComponent } from '../report/describeComponent';
import { evaluate } from './evaluate';

/** Gives each ConfigMap the problem that the table has for its name; `waitsOn` lists names. */
function fold(table) {
  const rule = {
    id: 'table',
    check: (object, { graph }) => {
      const { waitsOn = [], ...rest } = table[object.name];
      return {
        code: object.name,
        severity: 'warning',
        subject: object,
        summary: object.name,
        advice: '',
        waitsOn: waitsOn.map(name =>
          graph.find({ ...object, name, uid: undefined }),
        ),
        ...rest,
      };
    },
  };
  return findingsOf(
    Object.keys(table).map(name => configMap(name)),
    { rules: [rule] },
  ).map(
    ({ code, chain }) =>
      `${code}: ${chain.map(ref => ref.split('/').pop()).join(' ')}`,
  );
}

describe('folding', () => {
  it.each([
    [
      'layers fold into their cause',
      { a: { waitsOn: ['b'] }, b: { waitsOn: ['c'] }, c: {} },
      ['c: a b c'],
    ],
    [
      'a symptom of two causes shows under both',
      { a: { waitsOn: ['b', 'c'] }, b: {}, c: {} },
      ['b: a b', 'c: a c'],
    ],
    ['a lone echo is dropped', { a: { role: 'echo' } }, []],
    [
      'a symptom stands when it waits only on an echo',
      { a: { waitsOn: ['b'] }, b: { waitsOn: ['c'] }, c: { role: 'echo' } },
      ['b: a b'],
    ],
    [
      'a lasting problem takes its cause in',
      { a: { waitsOn: ['b'] }, b: { role: 'lasting', waitsOn: ['c'] }, c: {} },
      ['b: a b c'],
    ],
    ['a lone latent problem is dropped', { a: { role: 'latent' } }, []],
    [
      'a latent problem shows once something waits on it',
      { a: { waitsOn: ['b'] }, b: { role: 'latent' } },
      ['b: a b'],
    ],
    [
      'a circle is one finding',
      { a: { waitsOn: ['b'] }, b: { waitsOn: ['a'] } },
      ['a: b a'],
    ],
    [
      'a note explains nothing',
      { a: { waitsOn: ['b'] }, b: { severity: 'info' } },
      ['a: a', 'b: b'],
    ],
    [
      'a failure to run does not explain a deletion',
      { a: { stops: 'deleting', waitsOn: ['b'] }, b: {} },
      ['a: a', 'b: b'],
    ],
    [
      'one cause key is one finding',
      { a: { code: 'x', cause: 'k' }, b: { code: 'x', cause: 'k' } },
      ['x: a'],
    ],
  ])('%s', (_, table, expected) => {
    expect(fold(table)).toEqual(expected);
  });
});

describe("someone else's rule", () => {
  it.each([
    ['throws', () => JSON.parse('{'), /JSON/],
    ['is asynchronous', async () => undefined, /synchronous/],
    ['returns nonsense', () => ({ code: 'x' }), /needs a code/],
    [
      'invents an object',
      object => ({
        code: 'x',
        severity: 'info',
        summary: '',
        advice: '',
        subject: { ...object },
      }),
      /objects of the graph/,
    ],
  ])('that %s is reported, and harms no other', (_, check, words) => {
    const snapshot = snapshotOf([
      job('migrate', jobFailedWith()),
      configMap('settings', {
        metadata: { labels: { 'backstage.io/kubernetes-id': 'shop' } },
      }),
    ]);
    const evaluation = evaluate(snapshot, {
      now: NOW,
      rules: [{ id: 'broken', check }],
    });
    expect(evaluation.findings.map(({ code }) => code)).toEqual(['job.failed']);
    expect(evaluation.notChecked).toContainEqual({
      kind: 'Job',
      reason: expect.stringMatching(words),
    });
    expect(describeComponent(evaluation, { id: 'shop' }).health).toBe(
      'unknown',
    );
  });
});
