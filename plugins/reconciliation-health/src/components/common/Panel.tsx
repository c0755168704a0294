import { EntityInfoCard } from '@backstage/plugin-catalog-react';
import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  panel: { minWidth: 0, color: theme.palette.text.primary },
}));

/** The catalog's own card, as a landmark. */
export function Panel(props: {
  title: string;
  /** Leaves the title to screen readers. */
  untitled?: boolean;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={props.title} className={useStyles().panel}>
      <EntityInfoCard
        title={props.untitled ? undefined : props.title}
        headerActions={props.aside}
      >
        {props.children}
      </EntityInfoCard>
    </section>
  );
}
