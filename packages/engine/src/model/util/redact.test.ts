import { redact } from './redact';

describe('redact', () => {
  it.each([
    [
      'dial postgres://app:pw@db:5432 failed',
      'dial postgres://[redacted]@db:5432 failed',
    ],
    ['GET /x?access_token=abc&page=2', 'GET /x?access_token=[redacted]&page=2'],
    ['DB_PASSWORD="two words" refused', 'DB_PASSWORD=[redacted] refused'],
    [
      '{"apiKey": "abc", "user": "app"}',
      '{"apiKey": "[redacted]", "user": "app"}',
    ],
    ['password: abc', 'password: [redacted]'],
    [
      'Authorization: Bearer abc123def456ghi',
      'Authorization: Bearer [redacted]',
    ],
    ['-----BEGIN RSA PRIVATE KEY-----\nabc', '[redacted]'],
  ])('masks %j', (text, expected) => {
    expect(redact(text)).toBe(expected);
  });

  it.each([
    'secret "db-password" not found',
    'token: expired',
    'password authentication failed',
    'Basic authentication failed',
    'oci://registry.test/chart@sha256:abc',
  ])('keeps %j', text => {
    expect(redact(text)).toBe(text);
  });
});
