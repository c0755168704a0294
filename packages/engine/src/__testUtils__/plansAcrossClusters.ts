import {
  matchesSelector,
  parseLabelSelector,
} from '../cluster/graph/labelSelector';
import { formatRef, kindKey } from '../model/Ref';
import { makePlan } from '../plan/makePlan';
import { recheckPlan } from '../plan/recheckPlan';
import { snapshotOf } from './diagnose';
import { NOW } from './objects';
import { ungranted } from './plans';

export const SPOKE_URL = 'https://spoke.test:6443';

/** Of one cluster, only what was asked for: a need that names the wrong cluster then shows. */
function readFrom(raws, needs) {
  const { objects } = snapshotOf(raws.flat(Infinity));
  const always = ['Application', 'Kustomization', 'HelmRelease'];
  const kinds = [
    ...needs.filter(({ kind, labelSelector }) => kind && !labelSelector),
    ...snapshotOf([])
      .coverage.filter(({ kind }) => needs.isFirst && always.includes(kind))
      .map(kind => ({ kind })),
  ];
  const searches = needs.filter(({ labelSelector }) => labelSelector);
  const searchesOf = kind =>
    searches
      .filter(need => kindKey(need.kind) === kindKey(kind))
      .map(({ labelSelector }) => labelSelector);
  const surveyed = needs.filter(({ kind }) => !kind).map(one => one.namespace);
  const placesOf = kind => {
    const places = kinds
      .filter(need => kindKey(need.kind) === kindKey(kind))
      .map(({ namespace }) => namespace);
    return places.includes(undefined) ? 'all' : [...places, ...surveyed];
  };
  return {
    objects: objects.filter(object => {
      const places = placesOf(object);
      return (
        places === 'all' ||
        places.includes(object.namespace) ||
        searchesOf(object).some(text =>
          matchesSelector(object.labels, parseLabelSelector(text)),
        )
      );
    }),
    coverage: [
      ...[...kinds, ...searches].map(({ kind }) => kind),
      ...objects,
    ].map(({ group, kind }) => ({
      group,
      kind,
      namespaces: placesOf({ group, kind }),
      searchedBy: searchesOf({ group, kind }),
    })),
    surveys: new Map(surveyed.map(namespace => [namespace, []])),
  };
}

/** Asks `decide` as a live reader would. A cluster is `{ objects, knownAs?, whyNoActions?, isDown? }`. */
function readUntilDecided(clusters, askedIn, decide) {
  const needs = new Map();
  for (;;) {
    const snapshotFor = name => {
      const { objects, knownAs, whyNoActions, isDown } = clusters[name];
      const own = [...needs.values()].filter(
        ({ cluster = askedIn }) => cluster === name && !isDown,
      );
      return {
        ...readFrom(objects, Object.assign(own, { isFirst: name === askedIn })),
        identity: { name, knownAs },
        whyNoActions,
      };
    };
    const result = decide({
      ...snapshotFor(askedIn),
      others: Object.keys(clusters)
        .filter(name => name !== askedIn)
        .map(snapshotFor),
    });
    const known = needs.size;
    for (const need of result.needs) needs.set(JSON.stringify(need), need);
    if (needs.size === known) return { ...result, needs: [...needs.values()] };
  }
}

/** A plan over live clusters, in short words. Every name has its cluster in front. */
export function planAcross(clusters, askedIn, request) {
  const result = readUntilDecided(clusters, askedIn, snapshot =>
    makePlan(snapshot, request, NOW),
  );
  const { plan } = result;
  expect(ungranted(result)).toEqual([]);
  const fullName = ref => formatRef({ cluster: askedIn, ...ref });
  return {
    ...result,
    blocked: plan.blockers.map(({ code }) => code),
    said: plan.blockers.map(({ message }) => message).join('\n'),
    writes: plan.steps
      .filter(({ verb }) => verb !== 'wait')
      .map(({ verb, ref }) => `${verb} ${fullName(ref)}`),
    removes: plan.removes.map(fullName).sort(),
    recheck: (later, isNext) =>
      readUntilDecided(later, askedIn, snapshot =>
        recheckPlan(
          snapshot,
          request,
          { plan, nextStep: plan.steps.findIndex(isNext) },
          NOW,
        ),
      ),
  };
}
