export function withSecrets(names: string[] | undefined): string | undefined {
  return (
    names && `with the Secret${names.length > 1 ? 's' : ''} ${names.join(', ')}`
  );
}
