import type { CustomObject } from '../../cluster/fields/CustomObject';
import { writersOf } from '../../cluster/graph/followLinks';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { objectHealth } from '../../cluster/health/objectHealth';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { named, titled } from '../../cluster/kinds/named';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { backendsOf } from '../../cluster/serving/backendsOf';
import { frontedBy } from '../../cluster/serving/frontedBy';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { trueCondition } from '../../model/util/conditions';
import { isYounger } from '../../model/util/time';
import { listed } from '../../model/util/wording';
import { defineRule } from '../rule/Rule';
import { isAcmeSolver, isBeingRemoved } from './exemptions';
import {
  missingBackends,
  missingBackendEntries,
  type RouteTrouble,
} from './missingBackend';

function echo(waitsOn: ClusterObject[], summary: string): RouteTrouble[] {
  return waitsOn.length > 0
    ? [
        {
          severity: 'warning',
          role: 'echo',
          stops: 'serving',
          waitsOn,
          summary,
          advice: '',
        },
      ]
    : [];
}

/** One that lacks a new name is not ready, and still serves the others. */
function hasValidCertificate(certificate: CustomObject, now: number): boolean {
  const notAfter = certificate.status.fields?.notAfter;
  return notAfter
    ? isYounger(notAfter, 0, now)
    : trueCondition(certificate, 'Ready') !== undefined;
}

function unwellCertificates(
  ingress: Ingress,
  context: RuleContext,
): RouteTrouble[] {
  const writers = (ingress.spec.tls ?? []).flatMap(({ secretName }) =>
    secretName ? writersOf(context.graph, ingress.namespace, secretName) : [],
  );
  return unwellAmong(writers, context).flatMap(writer => {
    const isUnusable =
      writer.kind === 'Certificate' &&
      !hasValidCertificate(writer, context.now);
    const lack = `${titled(
      ingress,
    )} has no valid certificate, so browsers refuse it.`;
    return echo(
      [writer],
      isUnusable
        ? lack
        : `${titled(ingress)} takes its certificate from ${named(writer)}.`,
    ).map(
      (trouble): RouteTrouble => ({
        ...trouble,
        showsOn: frontedBy(context.graph, ingress),
        ...(isUnusable && { severity: 'critical', impact: lack }),
      }),
    );
  });
}

export const routeBroken = defineRule({
  id: 'route-broken',
  entries: missingBackendEntries,
  check(route, context) {
    if (!(Ingress.is(route) || route.links) || isAcmeSolver(route))
      return undefined;
    const { graph } = context;
    const backends = backendsOf(graph, route);
    const unwell = backends.flatMap(({ service }) =>
      service && objectHealth(service, context) !== 'healthy' ? [service] : [],
    );
    const troubles = [
      missingBackends(route, backends, context),
      echo(
        unwell,
        `${titled(route)} cannot serve what it sends to ${listed(
          unique(unwell).map(named),
        )}.`,
      ),
      Ingress.is(route) ? unwellCertificates(route, context) : [],
    ].flat();
    return troubles.length > 0 && !isBeingRemoved(route, context)
      ? troubles.map(trouble => ({
          code: 'route.backend-missing' as const,
          subject: route,
          ...trouble,
        }))
      : undefined;
  },
});
