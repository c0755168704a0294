/** A host in an environment variable that has the form of an in-cluster Service's name. */
export interface ServiceAddress {
  variable: string;
  service: string;
  namespace?: string;
  port?: number;
  /** Ends in `.svc`, so it can be nothing but a Service. */
  qualified: boolean;
}

const LABEL = '[a-z0-9][a-z0-9-]{0,62}';
const QUALIFIED = new RegExp(
  `(?:^|[/@,=\\s])(?:${LABEL}\\.)?(${LABEL})\\.(${LABEL})\\.svc(?:\\.cluster\\.local)?\\.?(?::(\\d{1,5}))?(?=$|[/?,;\\s])`,
  'g',
);
const SHORT = new RegExp(
  `^(?:([a-z][a-z0-9+:]{1,20}):\\/\\/(?:[^/\\s]*@)?)?([a-z][a-z0-9-]{0,62})(?:\\.(${LABEL}))?(?::(\\d{1,5}))?(?:[/?][^@]*)?$`,
);
const NETWORK_SCHEME =
  /^(?:jdbc:)?(?:https?|wss?|grpcs?|tcp|postgres(?:ql)?|mysql|rediss?|amqps?|mongodb|nats)$/;
const ADDRESS_VARIABLE = /(?:HOST|HOSTNAME|ADDR|ADDRESS|ENDPOINT|SERVER|URL)$/i;
const NOT_AN_ADDRESS_VARIABLE =
  /^no_proxy$|ALLOWED_HOSTS|ISSUER|AUDIENCE|ORIGINS?$/i;
const MAX_VALUE_LENGTH = 2000;

function addressesInValue(variable: string, value: string): ServiceAddress[] {
  const matches = value.includes('.svc') ? [...value.matchAll(QUALIFIED)] : [];
  const qualified = matches.map(([, service, namespace, port]) => ({
    variable,
    service,
    namespace,
    port: Number(port) || undefined,
    qualified: true,
  }));
  const short = qualified.length === 0 && SHORT.exec(value);
  if (!short) return qualified;
  const [, scheme, service, namespace, port] = short;
  // A password can look like `host:port`. Only a scheme or the variable's name makes it an address.
  const isAddress = scheme
    ? NETWORK_SCHEME.test(scheme)
    : ADDRESS_VARIABLE.test(variable);
  return isAddress && service !== 'localhost'
    ? [
        {
          variable,
          service,
          namespace,
          port: Number(port) || undefined,
          qualified: false,
        },
      ]
    : [];
}

/** All that is kept of environment values. `X_PORT` gives the port of an `X_HOST` without one. */
export function serviceAddresses(
  variables: readonly { name?: string; value?: string }[],
): ServiceAddress[] {
  return variables.flatMap(({ name, value }) => {
    if (
      !name ||
      !value ||
      value.length > MAX_VALUE_LENGTH ||
      NOT_AN_ADDRESS_VARIABLE.test(name)
    )
      return [];
    return addressesInValue(name, value).map(address => {
      if (address.port || !name.endsWith('HOST')) return address;
      const port = variables.find(
        other => other.name === name.replace(/HOST$/, 'PORT'),
      )?.value;
      return /^\d{1,5}$/.test(port ?? '')
        ? { ...address, port: Number(port) }
        : address;
    });
  });
}

/** The Services whose full names stand in a command line or in a DNS alias. */
export function qualifiedAddressesIn(
  label: string,
  texts: readonly string[],
): ServiceAddress[] | undefined {
  const addresses = texts
    .filter(text => text.length <= MAX_VALUE_LENGTH)
    .flatMap(text => addressesInValue(label, text))
    .filter(({ qualified }) => qualified);
  return addresses.length > 0 ? addresses : undefined;
}
