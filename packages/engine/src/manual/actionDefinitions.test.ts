import { actions } from '../plan/actions/actions';
import { actionDefinitions } from './actionDefinitions';

it('is what the actions say; ./yarnw action-definitions writes it', () => {
  expect(JSON.stringify(actionDefinitions)).toBe(
    JSON.stringify(actions, (key, value) =>
      key === 'access' ? undefined : value,
    ),
  );
});
