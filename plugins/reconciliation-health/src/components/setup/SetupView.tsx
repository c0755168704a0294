import { useSetup } from '../../overview/queries';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { LoadState } from '../overview/LoadState';
import { CheckList, CheckRow } from './CheckRow';
import { ClusterPanel } from './ClusterPanel';

/** For admins: what works in each cluster, and the fix for what does not. */
export function SetupView() {
  const text = useTextStyles();
  const result = useSetup();
  const { answer, failure } = result;
  return (
    <>
      <Panel title="Set-up">
        <div className={text.stack}>
          <LoadState
            result={result}
            what="the set-up"
            forbidden={<Sentence text={failure?.message ?? ''} />}
          />
          {answer && (
            <>
              <p className={text.muted}>
                <Sentence text="These checks change nothing. In a fix, `$CHECKOUT` is the folder of this plugin’s source, and a change to the config needs a restart." />
              </p>
              <CheckList>
                <CheckRow title="Cluster list" check={answer.clusters} />
                <CheckRow title="Catalog" check={answer.catalog} />
              </CheckList>
            </>
          )}
        </div>
      </Panel>
      {answer?.clusterNames.map(name => (
        <ClusterPanel key={name} name={name} />
      ))}
    </>
  );
}
