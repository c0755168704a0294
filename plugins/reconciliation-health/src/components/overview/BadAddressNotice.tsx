import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

const MAX_SHOWN = 60;

export function BadAddressNotice() {
  const text = useTextStyles();
  const { problems, dropProblems } = useAddress();
  return (
    <div role="alert">
      <Notice
        look="warning"
        title="Part of this page’s address is not understood"
        action={<SmallButton onClick={dropProblems}>Leave it out</SmallButton>}
      >
        {problems.map(({ name, value, expected }) => (
          <div key={`${name}=${value}`}>
            <code className={text.code}>
              {name}={value.slice(0, MAX_SHOWN)}
              {value.length > MAX_SHOWN && '…'}
            </code>{' '}
            must be {expected}.
          </div>
        ))}
      </Notice>
    </div>
  );
}
