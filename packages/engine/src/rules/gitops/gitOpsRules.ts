import type { Rule } from '../../evaluation/Rule';
import { dependencyNotReady } from './dependencyNotReady';
import { sourceNotReady } from './sourceNotReady';

export const gitOpsRules: Rule[] = [dependencyNotReady, sourceNotReady];
