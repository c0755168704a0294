import { EntityRefLink } from '@backstage/plugin-catalog-react';

const USER_REF = /^user:[^:/]+\/[^:/]+$/i;

/** A user links to the catalog. A service has only its subject. */
export function Actor({ name }: { name: string }) {
  return USER_REF.test(name) ? (
    <EntityRefLink
      entityRef={name}
      defaultKind="user"
      hideIcon
      underline="always"
    />
  ) : (
    <>{name}</>
  );
}
