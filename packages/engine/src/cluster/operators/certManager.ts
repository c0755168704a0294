import {
  byReady,
  type DescribedState,
  type KindDescription,
  type LinkPath,
  type Operator,
} from './KindDescription';

const issuer: LinkPath = {
  relation: 'needs',
  at: 'spec.issuerRef',
  group: 'cert-manager.io',
  kind: 'Issuer',
};

const RETRIED = { field: 'failedIssuanceAttempts', is: /^[1-9]/ };
const EXPIRED = 'Clients refuse an expired certificate.';
const STILL_VALID = 'The certificate in use is valid until {notAfter}.';
const RENEWAL_ADVICE =
  'Fix what the issuer reports. After a failure cert-manager waits an hour or more; `cmctl renew` tries at once. Do not delete the Secret, which holds the certificate in use.';

const remedies: KindDescription['remedies'] = [
  [
    /rateLimited|too many (?:cert|failed|new)/i,
    'The authority’s rate limit is reached. Wait until the time that it names, and do not create the Certificate again, which counts against the limit too. Test against its staging server.',
  ],
  [
    /wrong status code|did not get expected response/,
    'The solver’s path does not reach its pod. Give the issuer’s HTTP-01 solver the ingress class or Gateway that serves this host, and exempt `/.well-known/acme-challenge/` from redirects and logins.',
  ],
  [
    /self check/,
    'cert-manager must reach the host from inside the cluster, on port 80. Check the host’s DNS record, the firewall, and whether pods can reach the load balancer.',
  ],
  [
    /DNS-01|not yet propagated|SERVFAIL|\bzone\b/i,
    'Check the solver’s credentials and zone, and that the TXT record shows in public DNS. With split DNS, start cert-manager with `--dns01-recursive-nameservers-only`.',
  ],
  [/\bCAA\b/, 'Allow this authority in the domain’s CAA record.'],
];

const issuerStates = byReady(
  'cannot issue certificates',
  'Correct the account, Secret or server that it names. A ClusterIssuer looks for its Secrets in the namespace of cert-manager.',
);

const acmeOutcomes: DescribedState[] = [
  {
    means: 'failed',
    when: [{ field: 'state', is: /^(?:invalid|errored|expired)$/ }],
    says: 'was refused by the certificate authority',
    advice: RENEWAL_ADVICE,
  },
  { means: 'fine', when: [{ field: 'state', is: /^valid$/ }] },
];

export const certManager: Operator = {
  'cert-manager.io': [
    {
      kind: 'Certificate',
      plural: 'certificates',
      role: 'whole',
      links: [
        { relation: 'writes', at: 'spec.secretName', kind: 'Secret' },
        issuer,
      ],
      remedies,
      states: [
        {
          means: 'failed',
          when: [{ condition: 'Ready', status: 'False', reason: /^Expired$/ }],
          says: 'has expired',
          risk: EXPIRED,
          advice: RENEWAL_ADVICE,
        },
        {
          means: 'stale',
          when: [
            { field: 'notAfter', passedMinutesAgo: 0 },
            { condition: 'Ready' },
          ],
          says: 'has expired, although its status says that it is ready',
          risk: EXPIRED,
          advice: 'Check that cert-manager runs, and read its log.',
        },
        {
          means: 'failed',
          when: [
            { condition: 'Issuing', status: 'False' },
            { condition: 'Ready' },
          ],
          says: 'cannot be renewed',
          meanwhile: STILL_VALID,
          advice: RENEWAL_ADVICE,
        },
        {
          means: 'failed',
          when: [{ condition: 'Issuing', status: 'False' }],
          says: 'cannot be issued',
          advice: RENEWAL_ADVICE,
        },
        // A failure lasts through the attempt that follows it.
        {
          means: 'failed',
          when: [RETRIED, { condition: 'Ready' }],
          says: 'cannot be renewed',
          meanwhile: STILL_VALID,
          advice: RENEWAL_ADVICE,
        },
        {
          means: 'failed',
          when: [RETRIED, { condition: 'Issuing' }],
          says: 'cannot be issued',
          advice: RENEWAL_ADVICE,
        },
        {
          means: 'working',
          when: [{ condition: 'Issuing' }, { condition: 'Ready' }],
          says: 'does not finish its renewal',
          meanwhile: STILL_VALID,
          minutes: 60,
          advice: RENEWAL_ADVICE,
        },
        {
          means: 'working',
          when: [{ condition: 'Issuing' }],
          says: 'has not been issued',
          minutes: 30,
          advice:
            'Look at its newest CertificateRequest, and check that its issuer is ready and that cert-manager runs.',
        },
        {
          means: 'stale',
          when: [
            { field: 'renewalTime', passedMinutesAgo: 60 },
            { condition: 'Ready' },
          ],
          says: 'is due for renewal, and none has begun',
          meanwhile: STILL_VALID,
          advice: 'Check that cert-manager runs, and read its log.',
        },
        ...byReady('is not usable', RENEWAL_ADVICE),
      ],
    },
    {
      kind: 'CertificateRequest',
      plural: 'certificaterequests',
      role: 'step',
      links: [issuer],
      remedies,
      states: [
        {
          means: 'failed',
          when: [{ condition: 'Denied' }],
          says: 'was denied',
          advice:
            'Meet the policy of the approver that denied it, then run `cmctl renew`.',
        },
        {
          means: 'failed',
          when: [{ condition: 'InvalidRequest' }],
          says: 'is not valid',
          advice: 'Correct the Certificate.',
        },
        {
          means: 'failed',
          when: [{ condition: 'Ready', status: 'False', reason: /^Failed$/ }],
          says: 'has failed',
          advice: RENEWAL_ADVICE,
        },
        {
          means: 'working',
          when: [{ condition: 'Ready', status: 'False' }],
          says: 'gets no certificate',
          minutes: 20,
          advice:
            'Check that the issuer which it names exists, is of that kind, and is ready.',
        },
        { means: 'fine', when: [{ condition: 'Ready' }] },
      ],
    },
    {
      kind: 'Issuer',
      plural: 'issuers',
      states: issuerStates,
      links: [{ relation: 'needs', at: 'spec.ca.secretName', kind: 'Secret' }],
    },
    {
      kind: 'ClusterIssuer',
      plural: 'clusterissuers',
      clusterScoped: true,
      states: issuerStates,
    },
  ],
  'acme.cert-manager.io': [
    {
      kind: 'Order',
      plural: 'orders',
      role: 'step',
      remarks: /^reason$/,
      remedies,
      states: [
        ...acmeOutcomes,
        {
          means: 'working',
          when: [],
          says: 'does not finish',
          minutes: 20,
          advice:
            'Check that the issuer has a solver for each name of the certificate.',
        },
      ],
    },
    {
      kind: 'Challenge',
      plural: 'challenges',
      role: 'step',
      remarks: /^reason$/,
      remedies,
      states: [
        ...acmeOutcomes,
        {
          means: 'working',
          when: [],
          says: 'cannot prove the domain, so no certificate is issued',
          minutes: 15,
          advice:
            'Correct what it names in the issuer’s solver. cert-manager keeps trying.',
        },
      ],
    },
  ],
};
