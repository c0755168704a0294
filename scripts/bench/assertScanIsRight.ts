import { componentsUpTo, isBroken } from './fleet/naming';
import type { PluginDatabase } from './PluginDatabase';

/** A time counts only if the scan found what is wrong with the fleet, and nothing else. */
export async function assertScanIsRight(
  database: PluginDatabase,
  components: number,
): Promise<void> {
  const broken = componentsUpTo(components).filter(isBroken).length;
  const wanted = { degraded: broken, healthy: components - broken };
  for (const [health, count] of Object.entries(wanted)) {
    const found = await database.count('reports', { health });
    if (found !== count)
      throw new Error(`${found} components are ${health}, not ${count}`);
  }
}
