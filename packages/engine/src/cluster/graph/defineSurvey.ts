import { ClusterObject } from '../../model/ClusterObject';
import { Buckets } from '../../model/tracking/Buckets';
import { oncePer, oncePerPair } from '../../model/util/oncePer';
import { Kind, ObjectOf } from '../fields/defineKind';
import { ClusterGraph, Upkeep } from './ClusterGraph';
import { RuleContext } from './RuleContext';
import { contextOf } from './contextOf';

/** What a survey has found on one object, and the names under which it is filed. */
export interface Entry<V> {
  key: string;
  names: readonly string[];
  value: V;
}

interface Survey<Scope, K extends Kind, V> {
  name: string;
  /** Without them, objects of every kind. */
  kinds?: readonly K[];
  /** An object that changes, and gives a value with the very same fields as before, disturbs no reader. */
  look(object: ObjectOf<K>, scope: Scope): Omit<Entry<V>, 'key'> | undefined;
}

function isSame<V extends object>(a: Entry<V>, b: Entry<V>): boolean {
  const fieldsOf = ({ names, value }: Entry<V>) => [
    ...names,
    ...Object.entries(value).flat(),
  ];
  const [first, second] = [fieldsOf(a), fieldsOf(b)];
  return (
    first.length === second.length &&
    first.every((field, at) => field === second[at])
  );
}

function conduct<Scope, K extends Kind, V extends object>(
  { name, kinds, look }: Survey<Scope, K, V>,
  graph: ClusterGraph,
  scopeNow: () => Scope,
): Buckets<Entry<V>> {
  const buckets = new Buckets<Entry<V>>(graph.upkeep !== undefined);
  const entries = new Map<string, Entry<V>>();
  const file = (key: string, found?: Omit<Entry<V>, 'key'>) => {
    const [old, entry] = [entries.get(key), found && { key, ...found }];
    if (old === entry || (old && entry && isSame(old, entry))) return;
    if (entry) entries.set(key, entry);
    else entries.delete(key);
    buckets.move(key, old?.names ?? [], entry?.names ?? [], entry);
  };
  const visit = (object: ClusterObject) =>
    file(object.key, look(object as ObjectOf<K>, scopeNow()));
  if (graph.upkeep)
    graph.upkeep.follow(graph, {
      name,
      kinds,
      visit,
      drop: ({ key }) => file(key),
    });
  else graph.peek(kinds).forEach(visit);
  return buckets;
}

/** An index of something that takes the graph to work out. It is made when first asked for. */
export function defineSurvey<V extends object, K extends Kind = Kind>(
  survey: Survey<ClusterGraph, K, V>,
): (graph: ClusterGraph) => Buckets<Entry<V>> {
  return oncePer(graph => conduct(survey, graph, () => graph));
}

/** The same for one that needs the clock or the observations too. */
export function defineSurveyInContext<V extends object, K extends Kind = Kind>(
  survey: Survey<RuleContext, K, V>,
): (context: RuleContext) => Buckets<Entry<V>> {
  const ofContext = oncePer((context: RuleContext) =>
    conduct(survey, context.graph, () => context),
  );
  const ofLiveGraph = oncePerPair((graph: ClusterGraph, upkeep: Upkeep) =>
    conduct(survey, graph, () => contextOf(upkeep.context, graph)),
  );
  return context =>
    context.graph.upkeep
      ? ofLiveGraph(context.graph, context.graph.upkeep)
      : ofContext(context);
}
