/** A team has a namespace, a node and this many components. The replay repeats the first team under other names. */
export const COMPONENTS_PER_TEAM = 20;
export const OBJECTS_PER_COMPONENT = 10;
export const CLUSTER_NAME = 'fleet';
export const SHARED_NAMESPACE = 'team-all';

export interface Component {
  name: string;
  namespace: string;
  node: string;
  /** Within its team. */
  place: number;
}

/** Part of every name in a team. It is hexadecimal, so that it can end a UID too. */
export function teamTag(team: number): string {
  return `b${String(team).padStart(5, '0')}`;
}

export function componentAt(index: number): Component {
  const tag = teamTag(Math.floor(index / COMPONENTS_PER_TEAM));
  const place = index % COMPONENTS_PER_TEAM;
  return {
    name: `app-${tag}-${place}`,
    namespace: `team-${tag}`,
    node: `node-${tag}`,
    place,
  };
}

export function componentsUpTo(count: number): Component[] {
  return Array.from({ length: count }, (_, index) => componentAt(index));
}

export const isCrashing = ({ place }: Component) => place === 0;
export const hasFailedJob = ({ place }: Component) => place === 1;
export const isBroken = (component: Component) =>
  isCrashing(component) || hasFailedJob(component);
export const namesItsNamespace = ({ place }: Component) => place % 2 === 1;
