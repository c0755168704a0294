import { EntityRefLinks } from '@backstage/plugin-catalog-react';
import { useAvailability } from '../../actions/useAvailability';
import { Sentence } from '../common/Sentence';
import { nameClusters } from '../common/nameClusters';
import { useTextStyles } from '../common/useTextStyles';

/** Says once why the page's actions are locked. Each button then only opens its own reason. */
export function RefusalsNotice({ clusters }: { clusters: string[] }) {
  const { muted } = useTextStyles();
  const refusals =
    useAvailability()?.refusals?.filter(
      ({ cluster }) => !cluster || clusters.includes(cluster),
    ) ?? [];
  if (refusals.length === 0 || clusters.length === 0) return null;
  const [{ reason, remedy, cluster, ask = [] }] = refusals;
  const places = refusals.map(one => `\`${one.cluster}\``);

  return (
    <p role="note" className={muted}>
      <Sentence
        text={cluster ? `Actions are off for ${nameClusters(places)}.` : reason}
      />{' '}
      {ask.length > 0 && (
        <>
          Ask{' '}
          <EntityRefLinks
            entityRefs={ask}
            defaultKind="group"
            hideIcons
            underline="always"
          />{' '}
          to act.{' '}
        </>
      )}
      <Sentence text={remedy} />
    </p>
  );
}
