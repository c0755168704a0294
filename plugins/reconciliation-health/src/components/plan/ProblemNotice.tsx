import type { Problem } from '../../actions/problemOf';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import type { Look } from '../common/Status';

export function ProblemNotice({ problem }: { problem: Problem }) {
  const { look, title, text } = wordingOf(problem);
  return (
    <div role="alert">
      <Notice look={look} title={title}>
        <Sentence text={text} />
      </Notice>
    </div>
  );
}

function wordingOf(problem: Problem): {
  look: Look;
  title: string;
  text: string;
} {
  switch (problem.type) {
    case 'refused':
      return {
        look: 'locked',
        title: 'This action is not available',
        text: problem.message,
      };
    case 'expired':
      return {
        look: 'waiting',
        title: 'This plan has expired',
        text: 'The cluster may have changed since it was made. Plan again to see what would happen now.',
      };
    case 'busy':
      return {
        look: 'working',
        title: 'An operation is already running on this target',
        text: 'A target takes one operation at a time. Wait for it to end, or cancel it.',
      };
    default:
      return {
        look: 'error',
        title: 'No plan could be made',
        text: problem.message,
      };
  }
}
