import type {
  Health,
  OverviewFilter,
  OverviewQuery,
} from 'backstage-plugin-reconciliation-health-common';

export const VIEWS = [
  'components',
  'incidents',
  'causes',
  'deletions',
  'operations',
  'approvals',
  'silences',
  'retained',
  'clusters',
  'setup',
] as const;
/** Worst first. */
export const HEALTH_STATES: readonly Health[] = [
  'deleting',
  'degraded',
  'unknown',
  'progressing',
  'suspended',
  'healthy',
];
export const TREND_DAYS = ['1', '7', '30', '90'] as const;
export const MAX_TEXT_LENGTH = 200;
const SORTS = ['health', 'name', 'owner', 'system', 'since'] as const;

export type View = (typeof VIEWS)[number];
export type Sorting = Required<Pick<OverviewQuery, 'sort' | 'order'>>;

export interface AddressProblem {
  name: string;
  value: string;
  expected: string;
}

export interface Address {
  view: View;
  filter: OverviewFilter;
  sorting: Sorting;
  days: number;
  /** Its page takes the place of the views. */
  incident?: string;
  problems: AddressProblem[];
}

/** Reads the overview's state from a query string. Values that only the backend can judge are passed on to it. */
export function parseAddress(query: URLSearchParams): Address {
  const problems: AddressProblem[] = [];
  const all = (name: string) => [
    ...new Set(query.getAll(name).filter(Boolean)),
  ];
  const valid = (
    name: string,
    expected: string,
    isValid: (value: string) => boolean,
  ) =>
    all(name).filter(value => {
      if (isValid(value)) return true;
      problems.push({ name, value, expected });
      return false;
    });
  const among = <T extends string>(name: string, choices: readonly T[]) =>
    valid(name, `one of ${choices.join(', ')}`, value =>
      choices.includes(value as T),
    ) as T[];
  const list = <T>(values: T[]) => (values.length > 0 ? values : undefined);

  return {
    view: among('view', VIEWS)[0] ?? 'components',
    filter: {
      text: valid(
        'text',
        `at most ${MAX_TEXT_LENGTH} characters`,
        value => value.length <= MAX_TEXT_LENGTH,
      )[0],
      mine: among('mine', ['true', 'false'])[0] === 'true' || undefined,
      owner: list(all('owner')),
      childGroups:
        (among('childGroups', ['true', 'false'])[0] === 'true' &&
          query.has('owner')) ||
        undefined,
      system: list(all('system')),
      cluster: list(all('cluster')),
      environment: list(all('environment')),
      health: list(among('health', HEALTH_STATES)),
      code: list(all('code')),
      cause: valid('cause', 'the key of a cause', value =>
        /^[0-9a-f]{1,64}$/.test(value),
      )[0],
    },
    sorting: {
      sort: among('sort', SORTS)[0] ?? 'health',
      order: among('order', ['asc', 'desc'])[0] ?? 'asc',
    },
    days: Number(among('days', TREND_DAYS)[0] ?? 7),
    incident: all('incident')[0],
    problems,
  };
}
