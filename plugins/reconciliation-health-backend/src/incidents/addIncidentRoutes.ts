import type { Request } from 'express';
import { auditedChange } from '../access/audited';
import { credentialsOf, type Routes } from '../access/Routes';
import type { PluginContext } from '../health/PluginContext';
import type { OverviewReader } from '../overview/OverviewReader';
import { IncidentDesk } from './IncidentDesk';
import { IncidentReader } from './IncidentReader';

export function addIncidentRoutes(
  routes: Routes,
  context: PluginContext & { overview: OverviewReader },
): void {
  const incidents = new IncidentReader(context);
  const desk = new IncidentDesk({ ...context, incidents });
  const change = auditedChange(context);
  const callerOf = (req: Request) => credentialsOf(context, req);

  routes.add('listIncidents', async req => ({
    json: await incidents.list(req.query, await callerOf(req)),
  }));

  // Before the route by id, which would match it too.
  routes.add('listTeamIncidents', async req => ({
    json: await incidents.teams(req.query, await callerOf(req)),
  }));

  routes.add('getIncident', async req => ({
    json: await desk.read(req.params.id, await callerOf(req)),
  }));

  routes.add('acknowledgeIncident', async req => {
    const { id } = req.params;
    return {
      json: await change(
        'incident-acknowledge',
        req,
        { incidentId: id, ...req.body },
        credentials => desk.acknowledge(id, req.body, credentials),
      ),
    };
  });

  routes.add('withdrawAcknowledgement', async req => {
    const { id } = req.params;
    await change('incident-withdraw', req, { incidentId: id }, credentials =>
      desk.withdraw(id, credentials),
    );
    return { status: 204 };
  });
}
