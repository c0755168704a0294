import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const root = resolve(__dirname, '../../..');
const read = path => readFileSync(resolve(root, path), 'utf8');
const found = (text, pattern) => [
  ...new Set([...text.matchAll(pattern)].map(match => match[1])),
];

function files(...patterns) {
  const args = ['ls-files', '--cached', '--others', '--exclude-standard'];
  return execFileSync('git', [...args, ...patterns], { cwd: root })
    .toString()
    .split('\n')
    .filter(path => path && existsSync(join(root, path)));
}

const source = (...patterns) =>
  files(...patterns)
    .filter(path => !/\.test\.|__testUtils__/.test(path))
    .map(read)
    .join('\n');

const prose = page => read(page).replace(/^ *```[^]*?^ *```/gm, '');

/** As GitHub names them. */
const anchorsOf = page =>
  found(prose(page), /^#+ (.*)/gm).map(heading =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = page =>
  found(prose(page).replace(/`[^`\n]*`/g, ''), /\]\(([^)\s]+)\)/g)
    .filter(link => !/^\w+:/.test(link))
    .map(link => {
      const [path, anchor] = link.split('#');
      const file = resolve(root, path ? join(dirname(page), path) : page);
      return { link, file, anchor };
    });

const pages = files('*.md').filter(path => !path.endsWith('.api.md'));

it.each(pages)('every link in %s resolves', page => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) =>
      !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

it('every page that the code names exists', () => {
  const named = found(
    source('*.ts', '*.tsx', '*.yaml', '*.tpl', '*.txt', '*README.md'),
    /(?<![\w/.-])(docs\/[\w-]+\.md)/g,
  );
  expect(named).toContain('docs/install.md');
  expect(named.filter(page => !existsSync(join(root, page)))).toEqual([]);
});

it.each([
  ['page', 'docs', ['README.md']],
  ['image', 'docs/images', pages],
])('a link leads to every %s', (_, folder, from) => {
  const linked = from.flatMap(linksOf).map(({ file }) => file);
  const unlinked = readdirSync(join(root, folder)).filter(
    name => name.includes('.') && !linked.includes(join(root, folder, name)),
  );
  expect(unlinked).toEqual([]);
});

/** The words between backticks in a page's text. An example alone explains nothing. */
const termsOf = page =>
  found(prose(page), /`([^`\n]+)`/g).flatMap(span => span.split(/[^\w-]+/));

const codeOfPlans = () =>
  source('packages/engine/src/plan', 'plugins/*-backend/src/operations/*');

it.each([
  {
    what: 'config key',
    page: 'configuration.md',
    such: 'holderUidPath',
    names: () =>
      found(
        source('plugins/*/config.d.ts').replace(/\/\*[^]*?\*\//g, ''),
        /(\w+)\??:/g,
      ),
  },
  {
    what: 'annotation',
    page: 'configuration.md',
    such: 'protect',
    names: () =>
      found(
        source('packages/engine/src', 'plugins/*-common/src/*'),
        // The others are a node label that no node has, and a name in Argo CD's sync info.
        /'reconciliation-health\/(?!switched-off|request)([\w-]+)'/g,
      ),
  },
  {
    what: 'blocker',
    page: 'fix-a-problem.md',
    such: 'in-use',
    names: () => found(codeOfPlans(), /\bblock\w*\(\s*'([a-z-]+)'/g),
  },
  {
    what: 'option',
    page: 'cli.md',
    such: '--trial-days',
    names: () =>
      found(source('packages/cli/src/commands'), /^ +(?:-\w, )?(--[a-z-]+)/gm),
  },
])('$page names every $what', ({ page, such, names }) => {
  const [all, terms] = [names(), termsOf(`docs/${page}`)];
  expect(all).toContain(such);
  expect(all.filter(name => !terms.includes(name))).toEqual([]);
});

it('api.md names every route', () => {
  const spec = read('plugins/reconciliation-health-backend/openapi.yaml');
  const routes = [
    ...spec.matchAll(/^ {2}(\/\S*):\n((?: {4}.*\n|\n)+)/gm),
  ].flatMap(([, path, body]) =>
    found(body, /^ {4}(get|put|post|patch|delete):/gm).map(
      method =>
        `${method.toUpperCase()} ${path
          .replace('/entities/{kind}/{namespace}/{name}', '…')
          .replace(/\{(\w+)\}/g, ':$1')}`,
    ),
  );
  const named = found(prose('docs/api.md'), /`([A-Z]+ [/…][^`?]*)/g);
  expect(routes).toContain('POST /operations/:id/cancel');
  expect(named.sort()).toEqual(routes.sort());
});
