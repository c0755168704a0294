import { SmallButton } from './SmallButton';
import { useTextStyles } from './useTextStyles';

export function PageButtons(props: {
  position?: string;
  back?: { label?: string; go(): void };
  next?(): void;
  onTurn(): void;
}) {
  const { position, back, next, onTurn } = props;
  const text = useTextStyles();
  const button = (label: string, go?: () => void) => (
    <SmallButton
      aria-disabled={!go}
      onClick={() => {
        if (!go) return;
        onTurn();
        go();
      }}
    >
      {label}
    </SmallButton>
  );
  return (
    <div className={text.row} style={{ justifyContent: 'flex-end' }}>
      <p className={text.muted}>{position}</p>
      {button(back?.label ?? 'Previous page', back?.go)}
      {button('Next page', next)}
    </div>
  );
}
