import { useEffect, useRef } from 'react';

/** The buttons are at the foot of a list, and reading goes on at its head, which takes `props`. */
export function useTopOnTurn(page: unknown) {
  const ref = useRef<HTMLDivElement>(null);
  const wasTurned = useRef(false);
  useEffect(() => {
    if (!wasTurned.current) return;
    wasTurned.current = false;
    ref.current?.scrollIntoView();
    ref.current?.focus({ preventScroll: true });
  }, [page]);
  return {
    props: {
      ref,
      tabIndex: -1,
      style: { outline: 'none', scrollMarginTop: 96 },
    },
    onTurn() {
      wasTurned.current = true;
    },
  };
}
