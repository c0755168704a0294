import { Fragment, useId, useState } from 'react';
import { plural } from '../../health/plural';
import { useEntityObjects } from '../../health/useEntityObjects';
import { Field } from '../common/Field';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Part } from '../common/Part';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { ObjectTree } from './ObjectTree';
import { ServingPaths } from './ServingPaths';

const SEARCHABLE_FROM = 30;

/** `outdated` names the clusters of which all that is known is in the past. */
export function WhatRunsCard({
  outdated,
  showCluster,
}: {
  outdated: string[];
  showCluster: boolean;
}) {
  const text = useTextStyles();
  const id = useId();
  const [search, setSearch] = useState('');
  const { answer, failure, refresh } = useEntityObjects();
  const clusters =
    answer?.clusters.filter(({ objects }) => objects.length > 0) ?? [];
  const count = clusters.reduce((sum, { objects }) => sum + objects.length, 0);
  if (count === 0 && (!failure || failure.forbidden)) return null;

  return (
    <Panel title="What runs">
      <div className={text.stack}>
        {failure && (
          <Notice
            look="offline"
            title="Its objects could not be loaded"
            action={<SmallButton onClick={refresh}>Try again</SmallButton>}
          >
            {failure.message}
          </Notice>
        )}
        {(count >= SEARCHABLE_FROM || search) && (
          <Field
            id={id}
            type="search"
            label="Find an object"
            hint="By its kind, its name or its image."
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        )}
        {clusters.map(({ name, objects, omitted }) => {
          const isOutdated = Boolean(failure) || outdated.includes(name);
          const tree = (
            <ObjectTree
              cluster={name}
              objects={objects}
              search={search}
              isOutdated={isOutdated}
            />
          );
          return (
            <Fragment key={name}>
              {showCluster ? (
                <Part title={`Cluster ${name}`}>{tree}</Part>
              ) : (
                tree
              )}
              {omitted > 0 && (
                <p className={text.muted}>
                  Left out: {plural(omitted, 'more object')}.
                </p>
              )}
              <ServingPaths objects={objects} isOutdated={isOutdated} />
            </Fragment>
          );
        })}
      </div>
    </Panel>
  );
}
