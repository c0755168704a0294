import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KubeClient } from '../kube/KubeClient';
import type { Connection } from '../kube/types';
import { writeKubeconfig } from '../kube/writeKubeconfig';
import { labPaths } from '../util/paths';
import type { LabTools } from '../tools/provideLabTools';
import { freePort } from '../util/freePort';
import { waitFor } from '../util/waitFor';
import { ServerProcess } from './ServerProcess';

const startTimeoutMs = 180_000;

/** etcd, the API server, the controller manager and the scheduler, all on loopback. */
export class ControlPlane {
  private readonly processes = new Map<keyof LabTools, ServerProcess>();
  private readonly paths;
  private readonly signingKey;

  constructor(
    dir: string,
    private readonly tools: LabTools,
    private readonly onCrash: (error: Error) => void,
  ) {
    this.paths = labPaths(dir);
    this.signingKey = join(this.paths.pki, 'service-accounts.key');
  }

  /** Gives the administrator's connection. */
  async startApiServer(): Promise<Connection> {
    const { paths, signingKey } = this;
    const token = randomBytes(24).toString('hex');
    const tokenFile = join(paths.pki, 'tokens.csv');
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    mkdirSync(paths.pki, { mode: 0o700 });
    writeFileSync(tokenFile, `${token},admin,admin,system:masters\n`);
    writeFileSync(
      signingKey,
      privateKey.export({ type: 'sec1', format: 'pem' }),
    );

    const etcdUrl = `http://127.0.0.1:${await freePort()}`;
    const peerUrl = `http://127.0.0.1:${await freePort()}`;
    this.run('etcd', {
      'data-dir': paths.etcd,
      'listen-client-urls': etcdUrl,
      'advertise-client-urls': etcdUrl,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
      'unsafe-no-fsync': true,
    });
    const port = await freePort();
    this.run('kube-apiserver', {
      'etcd-servers': etcdUrl,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'endpoint-reconciler-type': 'none',
      'cert-dir': paths.pki,
      'token-auth-file': tokenFile,
      'authorization-mode': 'RBAC',
      'service-account-key-file': signingKey,
      'service-account-signing-key-file': signingKey,
      'service-account-issuer': 'https://kubernetes.default.svc',
      'service-cluster-ip-range': '10.96.0.0/16',
      'kubelet-preferred-address-types': 'InternalIP',
      'allow-privileged': true,
      // A lab has no tenants to keep apart, and queueing costs processor time for each request.
      'enable-priority-and-fairness': false,
    });
    const url = `https://127.0.0.1:${port}`;
    const connection = await this.whenReady(url, token);
    writeKubeconfig(paths.kubeconfig('admin'), connection);
    return connection;
  }

  /** Call after installing CRDs: the garbage collector looks for new kinds only every 30 seconds. */
  startControllers(): void {
    const shared = {
      kubeconfig: this.paths.kubeconfig('admin'),
      'leader-elect': false,
      'secure-port': 0,
      'kube-api-qps': 200,
      'kube-api-burst': 400,
    };
    this.run('kube-scheduler', shared);
    this.run('kube-controller-manager', {
      ...shared,
      controllers: '*,-node-lifecycle-controller',
      'service-account-private-key-file': this.signingKey,
      'root-ca-file': this.paths.certificate,
      'flex-volume-plugin-dir': join(this.paths.pki, 'no-plugins'),
      'horizontal-pod-autoscaler-sync-period': '2s',
      'pvclaimbinder-sync-period': '3s',
    });
  }

  async restartApiServer({ url, token }: Connection): Promise<void> {
    const apiServer = this.processes.get('kube-apiserver');
    await apiServer?.stop();
    apiServer?.start();
    await this.whenReady(url, token);
  }

  async stop(): Promise<void> {
    await Promise.all(
      [...this.processes.values()].map(server => server.stop()),
    );
  }

  private run(
    name: keyof LabTools,
    flags: Record<string, string | number | boolean>,
  ): void {
    const logFile = join(this.paths.logs, `${name}.log`);
    const server = new ServerProcess({
      binary: this.tools[name],
      flags,
      logFile,
      onCrash: this.onCrash,
    });
    this.processes.set(name, server);
    server.start();
  }

  private whenReady(url: string, token: string): Promise<Connection> {
    const check = async () => {
      // The API server writes this certificate itself as it starts.
      const connection = {
        url,
        token,
        caData: readFileSync(this.paths.certificate, 'base64'),
      };
      const client = new KubeClient(connection);
      await client.text('/readyz').finally(() => client.disconnect());
      return connection;
    };
    return waitFor('the API server', check, startTimeoutMs);
  }
}
