import { databases, migratedDatabase } from '../__testUtils__/databases';
import { finding } from '../__testUtils__/fixtures';
import { addCluster, reporting } from '../__testUtils__/storeScan';
import { Meters } from './Meters';

jest.setTimeout(60_000);

async function start(id) {
  const db = await migratedDatabase(id);
  const callbacks = {};
  const metrics = {
    createHistogram() {},
    createCounter() {},
    createObservableGauge: name => ({
      addCallback: callback => (callbacks[name] = callback),
    }),
  };
  const meters = new Meters({ db, metrics });
  async function read(name) {
    const values = {};
    await callbacks[`reconciliation_health.${name}`]({
      observe: (value, labels) =>
        (values[Object.values(labels).join(' ')] = value),
    });
    return values;
  }
  return { meters, read, scan: await addCluster(db, 'one') };
}

describe.each(databases.eachSupportedId())('on %s', id => {
  it('counts open findings down to zero, and gives the age of a scan', async () => {
    const { read, scan } = await start(id);
    await scan(reporting({}, [finding('a'), finding('b')]));
    expect(await read('findings')).toEqual({ 'job.failed warning': 2 });
    await scan(reporting({}), { now: Date.now() - 100_000 });
    expect(await read('findings')).toEqual({ 'job.failed warning': 0 });
    expect((await read('scan.age')).one).toBeGreaterThanOrEqual(100);
  });

  it('keeps the labels bounded when a rule makes codes up', async () => {
    const { read, scan } = await start(id);
    const codes = Array.from({ length: 250 }, (_, index) => `made.${index}`);
    const findings = codes.map(code => finding(code, { code }));
    await scan(reporting({}, findings));
    const values = await read('findings');
    expect(Object.keys(values)).toHaveLength(201);
    expect(values['other warning']).toBe(50);
  });
});
