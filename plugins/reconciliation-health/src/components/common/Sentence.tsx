import { useTextStyles } from './useTextStyles';

/** Sets names between backticks as code. Everything else, a lone backtick too, stays as it is. */
export function Sentence({ text }: { text: string }) {
  const { code } = useTextStyles();
  return (
    <>
      {text.split(/`([^`]+)`/).map((part, index) =>
        index % 2 ? (
          <code key={index} className={code}>
            {part}
          </code>
        ) : (
          part
        ),
      )}
    </>
  );
}
