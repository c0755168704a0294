import { code } from '../model/util/wording';
import type { CredentialSource, RequestFailure } from './Examination';
import type { GapDraft } from './gaps';
import type { FixStep, SetupGapCode } from './Setup';

type Setting = 'address' | 'authority' | 'credential';

const inKubeconfig = {
  address: '`server`',
  authority: '`certificate-authority-data`',
  credential: 'the user’s entry',
};

/** Names a setting in the place where this credential has it. */
function placeOf(setting: Setting, source: CredentialSource): string {
  const inConfig = { address: '`url`', authority: '`caData` or `caFile`' };
  switch (source.type) {
    case 'kubernetes-plugin':
      return `${
        { ...inConfig, credential: '`serviceAccountToken`' }[setting]
      } in the Kubernetes plugin’s entry for this cluster`;
    case 'token':
      return `${{ ...inConfig, credential: '`token`' }[setting]} under ${code(
        source.key,
      )}`;
    case 'kubeconfig':
      return `${inKubeconfig[setting]} in the kubeconfig under ${code(
        source.key,
      )}`;
    case 'in-cluster':
      return `the service account that is mounted in Backstage’s pod`;
    default:
      return `${inKubeconfig[setting]} in the kubeconfig`;
  }
}

interface Attempt {
  source: CredentialSource;
  account: 'reader' | 'actor';
}

interface Cause {
  code: SetupGapCode;
  /** The Kubernetes plugin's proxy passes on only the words of a network error. */
  fits(failure: RequestFailure): boolean;
  summary: string;
  fix(attempt: Attempt): FixStep[];
}

const says =
  (pattern: RegExp) =>
  ({ message }: RequestFailure) =>
    pattern.test(message);

const checkAddress =
  (andThat: string) =>
  ({ source }: Attempt) =>
    [{ text: `Check ${placeOf('address', source)}, and that ${andThat}.` }];

function renew({ source, account }: Attempt): FixStep[] {
  return [
    {
      text: `Renew ${placeOf(
        'credential',
        source,
      )}. This prints a new token for the chart’s account:`,
      snippet: `kubectl create token ${account} --namespace reconciliation-health --duration 24h`,
    },
    {
      text:
        source.type === 'kubernetes-plugin'
          ? 'With another `authProvider` than `serviceAccount`, let the cluster accept that provider’s identity instead.'
          : 'A token that expires is best kept in a kubeconfig’s `tokenFile`, which is read for each request.',
    },
  ];
}

/** The first that fits decides. */
const causes: Cause[] = [
  {
    code: 'cluster.not-reached',
    fits: says(/^The Kubernetes plugin cannot be called/),
    summary: 'The request did not get past Backstage’s Kubernetes plugin.',
    fix: () => [
      {
        text: 'Look in the backend’s log for an error of that plugin, or give the cluster a credential of its own under `reconciliationHealth.clusters`.',
      },
    ],
  },
  {
    code: 'cluster.unauthorized',
    fits: ({ status }) => status === 401,
    summary:
      'The cluster rejects the credential. It has expired, was revoked or is for another cluster.',
    fix: renew,
  },
  {
    code: 'cluster.forbidden',
    fits: ({ status }) => status === 403,
    summary:
      'The server refuses to list its APIs, which every signed-in account may ask for. The credential is missing, or a gateway is in the way.',
    fix: renew,
  },
  {
    code: 'cluster.credential-unusable',
    fits: says(
      /^(The kubeconfig|The credentials? (need|could|plugin)|In-cluster|The cluster's address|A plain http)/,
    ),
    summary: 'The credential cannot be loaded, so nothing was sent.',
    fix: ({ source }) => [
      {
        text:
          'key' in source
            ? `Correct ${code(
                source.key,
              )}, or the file that it names. Files and programs must be there on each of Backstage’s replicas.`
            : 'Correct the kubeconfig. A credential plugin runs without a terminal, so sign in first.',
      },
    ],
  },
  {
    code: 'cluster.dns',
    fits: says(/\b(ENOTFOUND|EAI_AGAIN)\b/),
    summary: 'The cluster’s host name does not resolve.',
    fix: checkAddress('the name resolves from here'),
  },
  {
    code: 'cluster.refused',
    fits: says(/\bECONNREFUSED\b/),
    summary: 'The connection is refused: nothing listens at that address.',
    fix: checkAddress('the API server runs on that port'),
  },
  {
    code: 'cluster.tls',
    fits: says(/ERR_TLS_CERT_ALTNAME_INVALID|certificate's altnames/),
    summary: 'The server’s certificate is for another host name.',
    fix: ({ source }) => [
      {
        text: `Set ${placeOf(
          'address',
          source,
        )} to a name that the certificate lists.`,
      },
    ],
  },
  {
    code: 'cluster.tls',
    fits: says(/CERT_HAS_EXPIRED|certificate has expired/),
    summary: 'The server’s certificate has expired.',
    fix: () => [{ text: 'Renew the API server’s certificate.' }],
  },
  {
    code: 'cluster.tls',
    fits: says(
      /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY|GET_ISSUER)|\bCERT_|self.signed certificate|unable to (verify the first|get local issuer) certificate|certificate signature/,
    ),
    summary: 'The server’s certificate is not signed by a trusted authority.',
    fix: ({ source }) => [
      {
        text: `Put the cluster’s certificate authority in ${placeOf(
          'authority',
          source,
        )}. With a kubeconfig that works, this prints it in base64:`,
        snippet:
          "kubectl config view --minify --flatten -o jsonpath='{.clusters[0].cluster.certificate-authority-data}'",
      },
    ],
  },
  {
    code: 'cluster.tls',
    fits: says(/\bEPROTO\b|\bERR_SSL_/),
    summary: 'The TLS handshake fails.',
    fix: checkAddress('it speaks HTTPS and takes this client’s certificate'),
  },
  {
    code: 'cluster.timeout',
    fits: failure =>
      Boolean(failure.timedOut) ||
      failure.status === 504 ||
      says(/\bETIMEDOUT\b/)(failure),
    summary: 'The cluster does not answer in time.',
    fix: checkAddress(
      'no firewall, network policy or list of allowed addresses drops the traffic',
    ),
  },
  {
    code: 'cluster.not-kubernetes',
    fits: says(/^The (server is not a Kubernetes API|answer is not JSON)/),
    summary: 'Something answers, but it is no Kubernetes API server.',
    fix: checkAddress('it leads to the API server, not to a dashboard'),
  },
];

const otherwise: Omit<Cause, 'fits'> = {
  code: 'cluster.not-reached',
  summary: 'The cluster gives no useful answer.',
  fix: checkAddress('the API server and all that stands before it are up'),
};

export function unreachedGap(
  failure: RequestFailure,
  attempt: Attempt,
): GapDraft {
  const cause = causes.find(({ fits }) => fits(failure)) ?? otherwise;
  return {
    code: cause.code,
    level: 'fault',
    summary: cause.summary,
    details: [failure.message],
    fix: cause.fix(attempt),
  };
}
