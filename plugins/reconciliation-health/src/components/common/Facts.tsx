import { Children, Fragment, type ReactNode } from 'react';
import { useTextStyles } from './useTextStyles';

/** One quiet line of short facts. Each child is one fact; absent ones are left out. */
export function Facts({ children }: { children: ReactNode }) {
  return (
    <p className={useTextStyles().muted}>
      {Children.toArray(children)
        .filter(Boolean)
        .map((fact, index) => (
          <Fragment key={index}>
            {index > 0 && ' · '}
            {fact}
          </Fragment>
        ))}
    </p>
  );
}
