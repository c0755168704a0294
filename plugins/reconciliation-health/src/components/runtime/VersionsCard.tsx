import { useState } from 'react';
import { useEntityObjects } from '../../health/useEntityObjects';
import { Panel } from '../common/Panel';
import { SmallButton } from '../common/SmallButton';
import { StatusLabel } from '../common/StatusLabel';
import { useTableStyles } from '../common/useTableStyles';
import { useTextStyles } from '../common/useTextStyles';
import { compareVersions } from './compareVersions';

const SHOWN_AT_FIRST = 10;

/** Absent while the component runs in one cluster. */
export function VersionsCard({ outdated }: { outdated: string[] }) {
  const text = useTextStyles();
  const { table } = useTableStyles();
  const [showsAll, setShowsAll] = useState(false);
  const all = useEntityObjects().answer?.clusters ?? [];
  const rows = compareVersions(all);
  const columns = all.flatMap(({ name }, column) =>
    rows.some(({ versions }) => versions[column].length > 0)
      ? [{ name, column }]
      : [],
  );
  if (columns.length < 2) return null;

  return (
    <Panel title="Versions">
      <div className={text.tightStack}>
        <div
          role="group"
          aria-label="Versions by cluster"
          // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that the arrow keys can scroll it
          tabIndex={0}
          style={{ overflowX: 'auto' }}
        >
          <table
            className={table}
            style={{ minWidth: 160 * (columns.length + 1) }}
          >
            <thead>
              <tr>
                <th scope="col">Object</th>
                {columns.map(({ name }) => (
                  <th key={name} scope="col">
                    {name}
                    {outdated.includes(name) && ' (last seen)'}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows
                .slice(0, showsAll ? undefined : SHOWN_AT_FIRST)
                .map(({ name, versions, differs }) => (
                  <tr key={name}>
                    <td>
                      {name}{' '}
                      {differs && <StatusLabel look="info" label="Differs" />}
                    </td>
                    {columns.map(({ column }) => (
                      <td key={column}>
                        {versions[column].length === 0 && (
                          <span className={text.muted}>none</span>
                        )}
                        {versions[column].map(version => (
                          <div key={version}>{version}</div>
                        ))}
                      </td>
                    ))}
                  </tr>
                ))}
            </tbody>
          </table>
        </div>
        {rows.length > SHOWN_AT_FIRST && (
          <div>
            <SmallButton
              aria-expanded={showsAll}
              onClick={() => setShowsAll(!showsAll)}
            >
              {showsAll
                ? 'Show fewer'
                : `Show ${rows.length - SHOWN_AT_FIRST} more`}
            </SmallButton>
          </div>
        )}
      </div>
    </Panel>
  );
}
