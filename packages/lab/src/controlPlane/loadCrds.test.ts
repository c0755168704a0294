import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kinds } from '../kube/kinds';
import { loadCrds } from './loadCrds';

const template = { type: 'object', required: ['spec'] };
const specWith = inGenerator => ({
  template,
  generators: { list: { required: ['elements'], template: inGenerator } },
});

it.each([
  [
    'applicationsets.argoproj.io',
    { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  ],
  ['others.example.test', template],
])(
  'keeps all of %s but an ApplicationSet generator’s template',
  (name, left) => {
    const dir = mkdtempSync(join(tmpdir(), 'crds-'));
    const crd = { ...kinds.crd, metadata: { name }, spec: specWith(template) };
    writeFileSync(join(dir, 'crd.yaml'), JSON.stringify(crd));
    const loaded = loadCrds(dir).filter(one => one.metadata.name === name);
    rmSync(dir, { recursive: true });
    expect(loaded).toEqual([{ ...crd, spec: specWith(left) }]);
  },
);
