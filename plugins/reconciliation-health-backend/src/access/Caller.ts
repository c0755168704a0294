import type {
  AuthService,
  BackstageCredentials,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import type { Settings } from '../config/Settings';

export interface Caller {
  credentials: BackstageCredentials;
  /** A user's entity ref, or a service's subject. */
  name: string;
  /** Lower case. */
  ownershipRefs: string[];
  /** Needs no cluster's consent. */
  isAdmin: boolean;
}

export async function identifyUser(
  services: { settings: Pick<Settings, 'admins'>; userInfo: UserInfoService },
  credentials: BackstageCredentials,
): Promise<Caller> {
  const user = await services.userInfo.getUserInfo(credentials);
  const ownershipRefs = user.ownershipEntityRefs.map(ref =>
    ref.toLocaleLowerCase('en-US'),
  );
  return {
    credentials,
    name: user.userEntityRef,
    ownershipRefs,
    isAdmin: ownershipRefs.some(ref => services.settings.admins.includes(ref)),
  };
}

/** Nothing for a service. */
export async function identifyIfUser(
  services: Parameters<typeof identifyUser>[0] & { auth: AuthService },
  credentials: BackstageCredentials,
): Promise<Caller | undefined> {
  return services.auth.isPrincipal(credentials, 'user')
    ? identifyUser(services, credentials)
    : undefined;
}

/** Backstage's permission policy lets every service through, so only those that the config lists get this far. */
export async function identifyCaller(
  services: {
    auth: AuthService;
    settings: Settings;
    userInfo: UserInfoService;
  },
  credentials: BackstageCredentials,
): Promise<Caller> {
  const { auth, settings } = services;
  if (auth.isPrincipal(credentials, 'user'))
    return identifyUser(services, credentials);
  if (auth.isPrincipal(credentials, 'service')) {
    const { subject } = credentials.principal;
    if (settings.actions.servicePrincipals.includes(subject)) {
      return { credentials, name: subject, ownershipRefs: [], isAdmin: true };
    }
  }
  throw new NotAllowedError(
    'Actions need a signed-in user, or a service that reconciliationHealth.actions.servicePrincipals lists.',
  );
}
