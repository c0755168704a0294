import { generatedBy } from './generatedBy';

const list = (...elements) => ({ list: { elements } });
const namesOf = (name, generators, more = {}) =>
  generatedBy({ template: { metadata: { name } }, generators, ...more }).names;

describe('generatedBy', () => {
  it.each([
    ['{{app}}', [list({ app: 'a' }), list({ app: 'b' })], ['a', 'b']],
    ['{{ .app }}-{{ .env }}', [list({ app: 'a', env: 'prod' })], ['a-prod']],
    ['{{app}}', [list()], []],
  ])('reads %s from plain lists', (name, generators, names) => {
    expect(namesOf(name, generators)).toEqual(names);
  });

  it.each([
    ['another generator beside the list', '{{app}}', [list(), { git: {} }]],
    ['a function in the name', '{{ .app | lower }}', [list({ app: 'A' })]],
    ['a value that is missing', '{{app}}', [list({})]],
    ['a selector', '{{app}}', [{ ...list({ app: 'a' }), selector: {} }]],
    [
      'a list in YAML',
      '{{app}}',
      [{ list: { elements: [], elementsYaml: '- app: a' } }],
    ],
    [
      'a name of its own',
      '{{app}}',
      [
        {
          list: {
            elements: [{ app: 'a' }],
            template: { metadata: { name: 'b' } },
          },
        },
      ],
    ],
    ['a patch', '{{app}}', [list({ app: 'a' })], { templatePatch: 'x' }],
  ])('does not guess with %s', (...[, name, generators, more]) => {
    expect(namesOf(name, generators, more)).toBeUndefined();
  });

  it('sees a generator that calls out, however deep', () => {
    const nested = one => ({ generators: [{ matrix: { generators: [one] } }] });
    expect(generatedBy(nested({ pullRequest: {} })).callsOut).toBe(true);
    expect(generatedBy(nested({ git: {} })).callsOut).toBe(false);
  });
});
