import type { Rule } from '../../evaluation/Rule';
import { customResourceUnwell } from '../custom/customResourceUnwell';
import { outlivedParent } from '../zombie/outlivedParent';
import { applicationSetTrouble } from './applicationSetTrouble';
import { applicationStuck } from './applicationStuck';
import { dependencyNotReady } from './dependencyNotReady';
import { kustomizationStuck } from './kustomizationStuck';
import { notPickedUp } from './notPickedUp';
import { sourceFailed } from './sourceFailed';
import { sourceNotReady } from './sourceNotReady';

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
