import { RuleError, toRuleError } from '../diagnose/EvaluationView';
import { ClusterObject } from '../model/ClusterObject';
import { TrackedMap } from '../model/tracking/TrackedMap';
import { compareText } from '../model/util/collections';

/**
 * The rules and other steps that have failed on an object.
 * @public
 */
export class Failures {
  private readonly bySource = new Map<
    string,
    Map<string, readonly RuleError[]>
  >();
  private readonly byKey = new TrackedMap<string, readonly RuleError[]>();

  /** By the object's key. */
  on(key: string): readonly RuleError[] {
    return this.byKey.get(key) ?? [];
  }

  /** In key order. */
  all(): RuleError[] {
    return [...this.byKey]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([, errors]) => errors);
  }

  /** Takes the place of what this source has said of the object before. */
  put(source: string, key: string, errors: readonly RuleError[] = []): void {
    if (errors.length === 0 && !this.bySource.get(key)?.has(source)) return;
    const sources =
      this.bySource.get(key) ?? new Map<string, readonly RuleError[]>();
    if (errors.length > 0) sources.set(source, errors);
    else sources.delete(source);
    if (sources.size > 0) this.bySource.set(key, sources);
    else this.bySource.delete(key);
    const all = [...sources]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([, some]) => some);
    this.byKey.put(key, all.length > 0 ? all : undefined);
  }

  /** One odd object must not stop the work on all the others. Where the work throws, it gives nothing. */
  attempt<T>(
    step: string,
    object: ClusterObject,
    work: () => T,
  ): T | undefined {
    try {
      const result = work();
      this.put(step, object.key);
      return result;
    } catch (error) {
      this.put(step, object.key, [toRuleError(step, object, error)]);
      return undefined;
    }
  }
}
