import { Memo } from '../tracking/Memo';
import { SweptMap } from '../tracking/SweptMap';

/**
 * Computes once for each graph or context, and lets the result go with it. In a live evaluation it computes again once
 * something that it has read changes. Each round has a new context, so only what is kept by context may read the clock.
 */
export function oncePer<K extends object, V>(
  compute: (key: K) => V,
): (key: K) => V {
  const memos = new WeakMap<K, Memo<V>>();
  return key => {
    const known = memos.get(key)?.reuse();
    if (known) return known.value;
    const memo = new Memo(() => compute(key));
    memos.set(key, memo);
    return memo.value;
  };
}

/** The same for two keys, such as a graph and one of its objects. */
export function oncePerPair<A extends object, B extends object, V>(
  compute: (first: A, second: B) => V,
): (first: A, second: B) => V {
  const results = oncePer((first: A) =>
    oncePer((second: B) => compute(first, second)),
  );
  return (first, second) => results(first)(second);
}

/** The same where equal results go by a name that the arguments give. */
export function oncePerName<A extends object, Rest extends unknown[], V>(
  nameOf: (scope: A, ...rest: Rest) => string,
  compute: (scope: A, ...rest: Rest) => V,
): (scope: A, ...rest: Rest) => V {
  const memosIn = oncePer(
    (_: A) => new SweptMap<string, Memo<V>>(memo => memo.isSpent),
  );
  return (scope, ...rest) => {
    const [memos, name] = [memosIn(scope), nameOf(scope, ...rest)];
    return (
      memos.get(name)?.reuse() ??
      memos.set(name, new Memo(() => compute(scope, ...rest)))
    ).value;
  };
}
