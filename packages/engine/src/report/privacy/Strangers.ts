import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { clustersWithObjects } from '../../cluster/graph/clustersWithObjects';
import { objectsAt } from '../../cluster/graph/objectsNamed';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import type { ClusterObject } from '../../model/ClusterObject';
import { uniqueBy } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Side, Veil } from './Veil';

const WITHHELD = '[withheld]';
const NAME = /[a-z0-9](?:[\w.:-]*[a-z0-9])?/gi;
/** A name between backticks, or one behind its namespace. */
const MENTION =
  /`([^`/\s]+)`|(?<=(?:^|[^\w.-])([a-z0-9-]+)\/)([a-z0-9](?:[\w.-]*[a-z0-9])?)/g;
/** The fields of a ref, a code or a state are never someone else's, whatever is named alike. */
const PROSE = new Set([
  'summary',
  'title',
  'advice',
  'label',
  'text',
  'detail',
  'waitsFor',
  'message',
  'reason',
]);

/** The objects that other components claim, as one component meets them. */
export class Strangers {
  private readonly ownNames = new Set<string>();
  private readonly homes = new Set<string>();

  constructor(
    private readonly graph: ClusterGraph,
    private readonly side: Side,
  ) {
    for (const { name, namespace } of side.members) {
      this.ownNames.add(name);
      if (namespace) this.homes.add(namespace);
    }
  }

  has(object: ClusterObject): boolean {
    const { members, claimantsOf } = this.side;
    const isHome = Namespace.is(object) && this.homes.has(object.name);
    return !members.has(object) && !isHome && claimantsOf(object).length > 0;
  }

  /** Those of these objects that the text names in any way. */
  namedAmong(objects: readonly ClusterObject[], text: string): ClusterObject[] {
    const others = objects.filter(
      one => this.has(one) && !this.ownNames.has(one.name),
    );
    if (others.length === 0) return [];
    // A Service is also named by its host.
    const words = new Set(
      text.match(NAME)?.flatMap(word => [word, word.split(/[.:]/)[0]]),
    );
    return others.filter(({ name }) => words.has(name));
  }

  /** The same JSON without their names in its sentences. Those that were named are added to `met`. */
  mask<T>(value: T, met = new Set<ClusterObject>()): T {
    const maskText = (text: string) =>
      text.replace(
        MENTION,
        (whole, marked?: string, namespace?: string, name?: string) => {
          const named = marked
            ? [
                ...this.nearby(marked),
                ...this.namedAmong(
                  [...met].filter(one => one.name === marked),
                  marked,
                ),
              ]
            : this.at(namespace, name);
          for (const object of named) met.add(object);
          if (named.length === 0) return whole;
          return marked ? code(WITHHELD) : WITHHELD;
        },
      );
    return JSON.parse(
      JSON.stringify(value, (key, item) =>
        typeof item === 'string' && PROSE.has(key) ? maskText(item) : item,
      ),
    );
  }

  /** Nothing where none was met. */
  veil<T>(
    met: ReadonlySet<ClusterObject>,
    otherwise: () => T,
  ): Veil<T> | undefined {
    const tellsOf = uniqueBy(
      [...met].map(object => [...this.side.claimantsOf(object)].sort()),
      entities => entities.join(),
    ).sort();
    return tellsOf.length > 0 ? { tellsOf, otherwise: otherwise() } : undefined;
  }

  private nearby(name: string): ClusterObject[] {
    return this.ownNames.has(name) || this.homes.has(name)
      ? []
      : [...this.homes].flatMap(namespace => this.at(namespace, name));
  }

  private at(namespace = '', name = ''): ClusterObject[] {
    const all = clustersWithObjects(this.graph).flatMap(graph =>
      objectsAt(graph, `${namespace}/${name}`),
    );
    return all.some(one => this.side.members.has(one))
      ? []
      : all.filter(one => this.has(one));
  }
}
