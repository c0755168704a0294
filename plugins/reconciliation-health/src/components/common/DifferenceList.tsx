import { Sentence } from './Sentence';
import { useTextStyles } from './useTextStyles';

/** Each is a clause, such as "changes the image". */
export function DifferenceList({ differences }: { differences: string[] }) {
  const { body } = useTextStyles();
  if (differences.length === 0) return null;
  return (
    <ul
      aria-label="Differences"
      className={body}
      style={{ paddingLeft: 18, listStyle: 'disc' }}
    >
      {differences.map(clause => (
        <li key={clause}>
          <Sentence text={clause.charAt(0).toUpperCase() + clause.slice(1)} />
        </li>
      ))}
    </ul>
  );
}
