import type { ComponentRecord } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { DividedList } from '../common/DividedList';
import { Part } from '../common/Part';
import { refId } from '../common/refId';
import { ObjectRow } from './ObjectRow';

export function SparedList({ component }: { component?: ComponentRecord }) {
  if (!component?.spares.length) return null;
  return (
    <Part title={`Spared: ${plural(component.spares.length, 'object')}`}>
      <DividedList label="Spared" dense>
        {component.spares.map(({ ref, why }) => (
          <ObjectRow key={refId(ref)} object={ref} detail={why} />
        ))}
      </DividedList>
    </Part>
  );
}
