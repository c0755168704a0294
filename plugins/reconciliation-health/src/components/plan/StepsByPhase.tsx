import { makeStyles } from '@material-ui/core/styles';
import { type ListedStep, StepList } from './StepList';
import { hasPhases, phases } from './phases';

const useStyles = makeStyles(theme => ({
  heading: {
    margin: theme.spacing(0.75, 0, 0),
    fontSize: '0.8125rem',
    fontWeight: 700,
    color: theme.palette.textSubtle,
  },
}));

/** Steps under the headings of their phases, or as one list where they have none. */
export function StepsByPhase({ steps }: { steps: ListedStep[] }) {
  const { heading } = useStyles();
  if (!hasPhases(steps)) return <StepList steps={steps} />;
  return (
    <>
      {phases.flatMap(({ phase, title }) => {
        const own = steps.filter(step => step.phase === phase);
        if (own.length === 0) return [];
        return [
          <h5 key={title} className={heading}>
            {title}
          </h5>,
          <StepList
            key={phase}
            label={title}
            steps={own}
            firstNumber={steps.indexOf(own[0]) + 1}
          />,
        ];
      })}
    </>
  );
}
