declare const visible: unique symbol;

/** What has passed the `ViewFilter` for its reader. A route, an MCP action and the outbox take nothing else. */
export type Visible<T> = T & { readonly [visible]: true };

/** What is made of visible data is visible too. `make` may add only what comes with the right to see that data. */
export function derive<T, U>(
  source: Visible<T>,
  make: (source: T) => U,
): Derived<U> {
  return make(source) as Derived<U>;
}

type Derived<U> = U extends Promise<infer V> ? Promise<Visible<V>> : Visible<U>;
