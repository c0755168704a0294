import {
  type EntityHealth,
  ReconciliationHealthClient,
} from 'backstage-plugin-reconciliation-health-common';

/** Calls the example app's API as the guest. */
export class GuestClient {
  private constructor(readonly url: string, private readonly token: string) {}

  static async signIn(url: string): Promise<GuestClient> {
    const response = await fetch(`${url}/api/auth/guest/refresh`);
    if (!response.ok)
      throw new Error(`Signing in gave status ${response.status}`);
    const session: { backstageIdentity: { token: string } } =
      await response.json();
    return new GuestClient(url, session.backstageIdentity.token);
  }

  fetch(path: string, headers?: Record<string, string>): Promise<Response> {
    return fetch(`${this.url}${path}`, {
      headers: { ...headers, Authorization: `Bearer ${this.token}` },
    });
  }

  async json<T>(path: string): Promise<T> {
    const response = await this.fetch(path);
    if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
    return response.json();
  }

  post(path: string, body: object): Promise<Response> {
    return fetch(`${this.url}${path}`, {
      method: 'POST',
      headers: {
        Authorization: `Bearer ${this.token}`,
        'Content-Type': 'application/json',
      },
      body: JSON.stringify(body),
    });
  }

  healthOf(component: string): Promise<EntityHealth> {
    const discoveryApi = {
      getBaseUrl: async (pluginId: string) => `${this.url}/api/${pluginId}`,
    };
    return new ReconciliationHealthClient({ discoveryApi }).getEntityHealth(
      { kind: 'component', namespace: 'default', name: component },
      { token: this.token },
    );
  }
}
