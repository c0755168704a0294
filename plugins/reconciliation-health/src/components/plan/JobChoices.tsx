import { useId } from 'react';
import { ActionRequest, clustersAsked } from '../../actions/ActionRequest';
import { useActions } from '../../actions/ActionsContext';
import { useAvailability } from '../../actions/useAvailability';
import { useUnavailability } from '../../actions/useUnavailability';
import { plural } from '../../health/plural';
import { Choice } from '../common/Choice';
import { Field } from '../common/Field';
import { Part } from '../common/Part';
import { useTextStyles } from '../common/useTextStyles';

const DAY_SECONDS = 86_400;
const TRIAL_DAYS = [1, 3, 7, 14, 30];
const native = {
  select: true,
  SelectProps: { native: true },
  style: { flex: '1 1 240px' },
};

interface Props {
  request: ActionRequest;
  disabled?: boolean;
}

/** Checkboxes of which the last one cannot be cleared. */
function Subset(props: {
  noun: string;
  all: string[];
  chosen: string[];
  disabled?: boolean;
  whyNot?(name: string): string | undefined;
  onChange(chosen: string[]): void;
}) {
  const { noun, all, chosen } = props;
  if (all.length < 2) return null;
  return (
    <Part title={`${noun}s`}>
      {all.map(name => {
        const isChosen = chosen.includes(name);
        const obstacle = props.whyNot?.(name);
        return (
          <Choice
            key={name}
            label={`${noun} \`${name}\``}
            meaning={obstacle ?? (isChosen ? '' : 'It is left out.')}
            checked={isChosen}
            disabled={
              props.disabled || !!obstacle || (isChosen && chosen.length === 1)
            }
            onChange={checked =>
              props.onChange(
                all.filter(one =>
                  one === name ? checked : chosen.includes(one),
                ),
              )
            }
          />
        );
      })}
    </Part>
  );
}

/** Where a job on a whole component is done, and whether a trial comes first. */
export function JobChoices({ request, disabled }: Props) {
  const {
    action,
    options = {},
    choices = { clusters: [request.cluster], namespaces: [] },
  } = request;
  const id = useId();
  const text = useTextStyles();
  const { plan } = useActions();
  const unavailable = useUnavailability();
  const isDecommission = action === 'decommission';
  const environments = (useAvailability()?.environments ?? []).filter(
    ({ clusters }) =>
      isDecommission && clusters.some(name => choices.clusters.includes(name)),
  );

  const whyNot = (cluster: string) => unavailable({ action, cluster })?.reason;
  const clustersIn = (environment: string | undefined) =>
    choices.clusters.filter(
      name =>
        environments
          .find(one => one.name === environment)
          ?.clusters.includes(name) ?? true,
    );
  const choose = (
    chosen: ActionRequest['options'],
    clusters = clustersAsked(request),
  ) =>
    plan({
      ...request,
      cluster: clusters[0],
      clusters,
      options: { ...options, ...chosen },
    });
  const chooseEnvironment = (environment: string | undefined) => {
    const all = clustersIn(environment);
    const open = all.filter(name => !whyNot(name));
    choose(
      { environment, namespaces: undefined },
      open.length > 0 ? open : all,
    );
  };

  return (
    <>
      {isDecommission && (
        <div
          className={text.row}
          style={{ alignItems: 'flex-start', gap: 16, marginTop: 8 }}
        >
          {environments.length > 0 && (
            <Field
              {...native}
              id={`${id}-environment`}
              label="Environment"
              hint="Choose one to leave the others alone."
              disabled={disabled}
              value={options.environment ?? ''}
              onChange={({ target }) =>
                chooseEnvironment(target.value || undefined)
              }
            >
              <option value="">All of them</option>
              {environments.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </Field>
          )}
          <Field
            {...native}
            id={`${id}-trial`}
            label="Trial"
            hint="It is only switched off at first, and one click brings it back."
            disabled={disabled}
            value={options.trialSeconds ?? ''}
            onChange={({ target }) =>
              choose({ trialSeconds: Number(target.value) || undefined })
            }
          >
            <option value="">None: remove it now</option>
            {TRIAL_DAYS.map(days => (
              <option key={days} value={days * DAY_SECONDS}>
                {plural(days, 'day')}
              </option>
            ))}
          </Field>
        </div>
      )}
      <Subset
        noun="Cluster"
        all={clustersIn(options.environment)}
        chosen={clustersAsked(request)}
        disabled={disabled}
        whyNot={whyNot}
        onChange={clusters => choose({ unregister: undefined }, clusters)}
      />
      {!options.environment && (
        <Subset
          noun="Namespace"
          all={choices.namespaces}
          chosen={options.namespaces ?? choices.namespaces}
          disabled={disabled}
          onChange={chosen =>
            choose({
              namespaces:
                chosen.length < choices.namespaces.length ? chosen : undefined,
            })
          }
        />
      )}
    </>
  );
}
