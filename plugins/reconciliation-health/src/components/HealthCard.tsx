import { Link } from '@backstage/core-components';
import { useEntity } from '@backstage/plugin-catalog-react';
import ArrowForward from '@material-ui/icons/ArrowForward';
import { plural } from '../health/plural';
import { situationOf } from '../health/situationOf';
import { useEntityHealth } from '../health/useEntityHealth';
import { DividedList } from './common/DividedList';
import { Panel } from './common/Panel';
import { useTextStyles } from './common/useTextStyles';
import { FindingHeadline } from './findings/FindingHeadline';
import { FindingReference } from './reference/FindingReference';
import { HealthStatus } from './status/HealthStatus';
import { setupAdvice } from './status/setupAdvice';

const FINDINGS_SHOWN = 3;

/** `tabLink` is absent in an app that has turned the tab off. */
export function HealthCard({ tabLink }: { tabLink?: string }) {
  const text = useTextStyles();
  const { entity } = useEntity();
  const result = useEntityHealth();
  const { answer } = result;
  const findings = answer?.findings ?? [];
  const needsSetup =
    answer &&
    setupAdvice(situationOf(result), answer.selection, entity).length > 0;

  const link = tabLink && answer && (
    <Link
      to={tabLink}
      className={text.row}
      style={{ gap: 4, fontSize: '0.875rem' }}
    >
      {needsSetup ? 'How to fix it' : 'View details'}
      <ArrowForward fontSize="inherit" />
    </Link>
  );
  return (
    <Panel title="Health" aside={link}>
      <div className={text.stack}>
        <HealthStatus result={result} />
        {answer && findings.length > 0 && (
          <DividedList>
            {findings.slice(0, FINDINGS_SHOWN).map(finding => (
              <li key={`${finding.cluster}/${finding.id}`}>
                <FindingHeadline
                  finding={finding}
                  showCluster={answer.clusters.length > 1}
                />
              </li>
            ))}
          </DividedList>
        )}
        {findings.length > FINDINGS_SHOWN && (
          <p className={text.muted}>
            And {plural(findings.length - FINDINGS_SHOWN, 'more finding')}.
          </p>
        )}
      </div>
      <FindingReference />
    </Panel>
  );
}
