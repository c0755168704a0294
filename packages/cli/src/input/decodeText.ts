/** UTF-8, or the UTF-16 that PowerShell's redirection writes. */
export function decodeText(bytes: Uint8Array): string {
  return (
    new TextDecoder(encodingOf(bytes))
      .decode(bytes)
      // Files that were joined bring their byte-order marks along.
      .replace(/^\uFEFF/gm, '')
  );
}

/** Without a byte-order mark, the zero byte of the first character shows UTF-16. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return 'utf-8';
}
