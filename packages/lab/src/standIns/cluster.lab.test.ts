import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectLab, deployment, job, kinds, type Lab, podScript } from '..';
import { labProbes } from '../__testUtils__/labProbes';
import { KubeClient } from '../kube/KubeClient';
import { readLabState } from '../supervisor/readLabState';
import { packageDir } from '../util/paths';

jest.setTimeout(240_000);

const dir = mkdtempSync(join(tmpdir(), 'lab-'));
let starter: ChildProcess;
let lab: Lab;

// Another process starts the lab, so that the last test can kill it.
beforeAll(async () => {
  const options = JSON.stringify({
    dir,
    without: ['flux', 'argo', 'platform'],
  });
  const script = `require('./src').startLab(${options}).then(() => console.log('ready')); process.stdin.resume()`;
  starter = spawn(process.execPath, ['--import', 'tsx', '--eval', script], {
    cwd: packageDir,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await new Promise((resolve, reject) => {
    starter.stdout?.once('data', resolve);
    starter.once('exit', () => reject(new Error('The lab did not start')));
  });
  lab = connectLab(dir);
});

afterAll(async () => {
  await lab?.stop();
  starter.kill();
});

function pod(
  namespace: string,
  name: string,
  options: Parameters<typeof job>[2] = {},
) {
  const { metadata, spec } = job(namespace, name, options).spec.template;
  return { ...kinds.pod, metadata: { ...metadata, namespace, name }, spec };
}

const waiting = (reason: string, message: unknown) => ({
  status: { containerStatuses: [{ state: { waiting: { reason, message } } }] },
});
const inPhase = (phase: string) => ({ status: { phase } });

describe('nodes', () => {
  it.concurrent(
    'starts containers only after a failing init container has passed',
    async () => {
      const { namespace, ref, becomes } = await labProbes(lab, 'init');
      await lab.apply(
        pod(namespace, 'app', {
          annotations: podScript(
            { 'fail-attempts': 2, 'exit-code': 7 },
            'setup',
          ),
          pod: {
            restartPolicy: 'Always',
            initContainers: [{ name: 'setup', image: 'setup' }],
          },
        }),
      );
      expect(
        (await becomes(ref('pod', 'app'), inPhase('Running'))).status,
      ).toMatchObject({
        initContainerStatuses: [
          {
            restartCount: 2,
            lastState: { terminated: { exitCode: 7 } },
            state: { terminated: { exitCode: 0 } },
          },
        ],
        containerStatuses: [{ restartCount: 0, ready: true }],
      });
    },
  );

  it.concurrent("counts failing attempts across a Job's pods", async () => {
    const { namespace, ref, hasCondition, goes } = await labProbes(
      lab,
      'attempts',
    );
    const flaky = job(namespace, 'flaky', {
      annotations: podScript({ 'fail-attempts': 1 }),
    });
    await lab.apply(flaky);
    await hasCondition(ref('job', 'flaky'), { type: 'Failed' });
    await lab.delete(ref('job', 'flaky'));
    await goes(ref('job', 'flaky'));
    await lab.apply(flaky);
    expect(
      (await hasCondition(ref('job', 'flaky'), { type: 'Complete' })).status
        ?.succeeded,
    ).toBe(1);
  });

  it.concurrent(
    'backs off from a missing image until it is corrected',
    async () => {
      const { namespace, ref, becomes } = await labProbes(lab, 'image');
      await lab.apply(
        pod(namespace, 'app', { container: { image: 'does-not-exist:1' } }),
      );
      await becomes(
        ref('pod', 'app'),
        waiting(
          'ImagePullBackOff',
          expect.stringContaining('does-not-exist:1'),
        ),
      );
      await lab.apply(pod(namespace, 'app'));
      await becomes(ref('pod', 'app'), inPhase('Succeeded'));
    },
  );

  it.concurrent(
    'waits for a ConfigMap volume, then a Secret, then its key',
    async () => {
      const { namespace, ref, becomes, configMap } = await labProbes(
        lab,
        'references',
      );
      const secret = {
        ...kinds.secret,
        metadata: { namespace, name: 'login' },
      };
      await lab.apply(
        pod(namespace, 'app', {
          container: {
            env: [
              {
                name: 'USER',
                valueFrom: { secretKeyRef: { name: 'login', key: 'user' } },
              },
            ],
          },
          pod: {
            volumes: [{ name: 'settings', configMap: { name: 'settings' } }],
          },
        }),
      );
      const event = await lab.waitFor('an event', async () =>
        (
          await lab.list({
            ...kinds.event,
            namespace,
            fieldSelector: 'reason=FailedMount',
          })
        ).pop(),
      );
      expect(event.message).toContain('configmap "settings" not found');
      await lab.apply(configMap('settings'));
      await becomes(
        ref('pod', 'app'),
        waiting('CreateContainerConfigError', 'secret "login" not found'),
      );
      await lab.apply(secret);
      await becomes(
        ref('pod', 'app'),
        waiting(
          'CreateContainerConfigError',
          "couldn't find key user in Secret references/login",
        ),
      );
      await lab.apply({ ...secret, stringData: { user: 'guest' } });
      await becomes(ref('pod', 'app'), inPhase('Succeeded'));
    },
  );

  it.concurrent(
    'keeps a never-terminate pod until the annotation goes',
    async () => {
      const { namespace, ref, becomes, goes } = await labProbes(
        lab,
        'terminate',
      );
      const forever = podScript({ 'run-seconds': 'forever' });
      const stubborn = {
        ...forever,
        ...podScript({ 'never-terminate': true }),
      };
      await lab.apply([
        pod(namespace, 'stubborn', { annotations: stubborn }),
        pod(namespace, 'plain', { annotations: forever }),
      ]);
      for (const name of ['stubborn', 'plain']) {
        await becomes(ref('pod', name), inPhase('Running'));
        await lab.delete(ref('pod', name));
      }
      await goes(ref('pod', 'plain'));
      expect(await lab.get(ref('pod', 'stubborn'))).toMatchObject(
        inPhase('Running'),
      );
      await lab.apply(pod(namespace, 'stubborn', { annotations: forever }));
      await goes(ref('pod', 'stubborn'));
    },
  );
});

describe('volumes', () => {
  /** A Released volume with the policy Retain, which holds a file. */
  async function retainedVolume(namespace: string) {
    const probes = await labProbes(lab, namespace);
    const { ref, becomes } = probes;
    const claim = {
      ...kinds.claim,
      metadata: { namespace, name: 'data' },
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
      },
    };
    const run = async (name: string, script: object, phase: string) => {
      await lab.apply(
        pod(namespace, name, {
          annotations: podScript(script),
          container: { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
          pod: {
            volumes: [
              { name: 'data', persistentVolumeClaim: { claimName: 'data' } },
            ],
          },
        }),
      );
      await becomes(ref('pod', name), inPhase(phase));
      const log = await lab.logs({ namespace, name });
      await lab.delete(ref('pod', name));
      return log;
    };
    await lab.apply(claim);
    await run('writer', { 'write-file': '/data/a.txt=kept' }, 'Succeeded');
    const volume = {
      ...kinds.volume,
      name: String((await lab.get(ref('claim', 'data')))?.spec?.volumeName),
    };
    await lab.patch(volume, {
      spec: { persistentVolumeReclaimPolicy: 'Retain' },
    });
    await lab.delete(ref('claim', 'data'));
    await becomes(volume, inPhase('Released'));
    return { ...probes, claim, volume, run };
  }

  it.concurrent(
    'binds a retained volume to a new claim of the same name, with its file',
    async () => {
      const { claim, volume, run, ref, becomes } = await retainedVolume(
        'rebind',
      );
      await lab.patch(volume, {
        spec: { claimRef: { uid: null, resourceVersion: null } },
      });
      await becomes(volume, inPhase('Available'));
      await lab.apply(claim);
      await becomes(ref('claim', 'data'), {
        spec: { volumeName: volume.name },
      });
      expect(
        await run('reader', { 'read-file': '/data/a.txt' }, 'Succeeded'),
      ).toBe('kept\n');
    },
  );

  it.concurrent(
    'gives a new claim an empty volume, and destroys a released one switched to Delete',
    async () => {
      const { claim, volume, run, goes } = await retainedVolume('destroy');
      await lab.apply(claim);
      expect(
        await run('reader', { 'read-file': '/data/a.txt' }, 'Failed'),
      ).toContain('No such file');
      expect(existsSync(join(lab.volumeDirectory(volume.name), 'a.txt'))).toBe(
        true,
      );
      await lab.patch(volume, {
        spec: { persistentVolumeReclaimPolicy: 'Delete' },
      });
      await goes(volume);
      expect(existsSync(lab.volumeDirectory(volume.name))).toBe(false);
    },
  );
});

describe('metrics', () => {
  it("reports a pod's own usage, or its share of the total", async () => {
    const { namespace } = await labProbes(lab, 'usage');
    const shared = deployment(namespace, 'shared', {
      annotations: podScript({ 'total-cpu': 300, memory: 64 }),
    });
    await lab.apply({ ...shared, spec: { ...shared.spec, replicas: 2 } });
    await lab.waitFor('the usage', async () => {
      const share = {
        containers: [{ usage: { cpu: '150m', memory: '64Mi' } }],
      };
      expect(await lab.list({ ...kinds.podMetrics, namespace })).toMatchObject([
        share,
        share,
      ]);
      return true;
    });
  });

  it('holds up the deletion of a namespace only while it is stopped', async () => {
    const {
      namespace: name,
      hasCondition,
      goes,
    } = await labProbes(lab, 'held');
    await lab.stopMetrics();
    await expect(lab.list(kinds.podMetrics)).rejects.toMatchObject({
      statusCode: 503,
    });
    await lab.delete({ ...kinds.namespace, name });
    await hasCondition(
      { ...kinds.namespace, name },
      { type: 'NamespaceDeletionDiscoveryFailure', status: 'True' },
    );
    await lab.startMetrics();
    await goes({ ...kinds.namespace, name });
  });
});

describe('the lab', () => {
  it('lets the actor read Secrets, patch, delete and create Jobs, but create no pod', async () => {
    const { namespace, ref } = await labProbes(lab, 'acting');
    const actor = new KubeClient({
      url: lab.url,
      caData: lab.caData,
      token: lab.token('actor'),
    });
    await actor.list(kinds.secret);
    await actor.create(job(namespace, 'work'));
    await actor.patch(ref('job', 'work'), {
      metadata: { labels: { seen: 'true' } },
    });
    await actor.delete(ref('job', 'work'));
    await expect(actor.create(pod(namespace, 'work'))).rejects.toMatchObject({
      statusCode: 403,
    });
    actor.disconnect();
  });

  it.concurrent.each([
    ['explode', 2, 'Unknown command "explode"'],
    ['up --fast', 2, "Unknown option '--fast'"],
    ['scenario missing', 2, 'Unknown scenario "missing"'],
    ['up --without flux,kubelet', 1, 'Unknown stand-in "kubelet"'],
    ['up --crds missing', 1, 'missing does not exist'],
    ['up', 1, 'A lab is already running'],
    [
      'scenario zombie-app',
      1,
      'zombie-app needs argo and platform, which this lab runs without',
    ],
  ])('refuses "lab %s"', async (args, code, message) => {
    const outcome = await new Promise(resolve =>
      execFile(
        process.execPath,
        ['--import', 'tsx', 'src/main.ts', ...args.split(' ')],
        { cwd: packageDir, env: { ...process.env, LAB_DIR: dir } },
        (error, _output, stderr) => resolve({ code: error?.code, stderr }),
      ),
    );
    expect(outcome).toEqual({ code, stderr: expect.stringContaining(message) });
  });
});

describe('the end of a lab', () => {
  it('leaves no trace of a stand-in that was left out, or of a refused scenario', async () => {
    const names = (await lab.list(kinds.namespace)).map(
      ({ metadata }) => metadata.name,
    );
    expect(names).not.toContain('argocd');
    expect(names).not.toContain('zombie-app');
  });

  it('takes its processes and its directory along when its starter is killed', async () => {
    const group = Number(readLabState(dir)?.pid);
    starter.kill('SIGKILL');
    await lab.waitFor('the clean-up', () => {
      expect(() => process.kill(-group, 0)).toThrow('ESRCH');
      return true;
    });
    expect(existsSync(dir)).toBe(false);
  });
});
