import type { SilenceRequest } from 'backstage-plugin-reconciliation-health-common';
import { auditedChange } from '../access/audited';
import { credentialsOf, entityRefOf, type Routes } from '../access/Routes';
import type { PluginContext } from '../health/PluginContext';
import type { OverviewReader } from '../overview/OverviewReader';
import { FindingSilences } from './FindingSilences';
import { SilenceDesk } from './SilenceDesk';

export function addSilenceRoutes(
  routes: Routes,
  context: PluginContext & { overview: OverviewReader },
): void {
  const ofFindings = new FindingSilences(context);
  const desk = new SilenceDesk(context);
  const change = auditedChange(context);

  routes.add('silenceFinding', async req => {
    const entityRef = entityRefOf(req);
    const asked: SilenceRequest = req.body;
    return {
      json: await change(
        'silence-create',
        req,
        { entityRef, ...asked },
        credentials => ofFindings.put(credentials, entityRef, asked),
      ),
    };
  });

  routes.add('endSilence', async req => {
    const entityRef = entityRefOf(req);
    const asked = {
      cluster: String(req.query.cluster),
      findingId: String(req.query.findingId),
    };
    await change('silence-end', req, { entityRef, ...asked }, credentials =>
      ofFindings.end(credentials, entityRef, asked),
    );
    return { status: 204 };
  });

  routes.add('listSilences', async req => ({
    json: await desk.list(await credentialsOf(context, req), req.query),
  }));

  routes.add('createMaintenanceWindow', async req => ({
    status: 201,
    json: await change('silence-create', req, req.body, credentials =>
      desk.addWindow(credentials, req.body),
    ),
  }));

  routes.add('endListedSilence', async req => {
    const { id } = req.params;
    await change(
      'silence-end',
      req,
      { silenceId: id },
      async (credentials, facts) =>
        Object.assign(facts, await desk.end(credentials, id)),
    );
    return { status: 204 };
  });
}
