import { applicationSetTrouble } from './gitops/applicationSetTrouble';
import { applicationStuck } from './gitops/applicationStuck';
import { dependencyNotReady } from './gitops/dependencyNotReady';
import { kustomizationStuck } from './gitops/kustomizationStuck';
import { notPickedUp } from './gitops/notPickedUp';
import { sourceFailed } from './gitops/sourceFailed';
import { sourceNotReady } from './gitops/sourceNotReady';
import { customResourceUnwell } from './operators/customResourceUnwell';
import type { Rule } from './rule/Rule';
import { outlivedParent } from './zombies/outlivedParent';

export const gitOpsRules: Rule[] = [
  dependencyNotReady,
  sourceNotReady,
  sourceFailed,
  kustomizationStuck,
  notPickedUp,
  applicationStuck,
  applicationSetTrouble,
  outlivedParent,
  customResourceUnwell,
];
