import type { PlanNote } from 'backstage-plugin-reconciliation-health-common';
import { CommitLink } from '../common/CommitLink';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import type { Look } from '../common/Status';

const bare = { margin: 0, padding: 0, listStyle: 'none' };
const bulleted = { margin: 0, paddingLeft: 18 };

export function NoteList(props: {
  look: Look;
  title: string;
  notes: Pick<PlanNote, 'message' | 'commits'>[];
}) {
  const { look, title, notes } = props;
  if (notes.length === 0) return null;
  return (
    <Notice look={look} title={title}>
      <ul style={notes.length > 1 ? bulleted : bare}>
        {notes.map(({ message, commits = [] }, index) => (
          <li key={index}>
            <Sentence text={message} />
            {commits
              .filter(({ url }) => url)
              .map(commit => (
                <span key={commit.id}>
                  {' '}
                  Open <CommitLink commit={commit} />.
                </span>
              ))}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
