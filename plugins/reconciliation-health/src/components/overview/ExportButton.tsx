import { alertApiRef, useApi } from '@backstage/core-plugin-api';
import GetApp from '@material-ui/icons/GetApp';
import type { OverviewQuery } from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { describeError } from '../../api/describeError';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';
import { saveFile } from '../../api/saveFile';
import { SmallButton } from '../common/SmallButton';

export function ExportButton({ query }: { query: OverviewQuery }) {
  const api = useApi(reconciliationHealthApiRef);
  const alerts = useApi(alertApiRef);
  const [isBusy, setBusy] = useState(false);

  const download = async () => {
    if (isBusy) return;
    setBusy(true);
    try {
      saveFile(
        await api.exportOverview(query),
        `reconciliation-health-${DateTime.now().toISODate()}.csv`,
      );
    } catch (error) {
      const message = `The export failed: ${describeError(error)}`;
      alerts.post({ severity: 'error', message });
    } finally {
      setBusy(false);
    }
  };
  return (
    <SmallButton
      startIcon={<GetApp />}
      aria-disabled={isBusy}
      onClick={download}
    >
      {isBusy ? 'Exporting…' : 'Export CSV'}
    </SmallButton>
  );
}
