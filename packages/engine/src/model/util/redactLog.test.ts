import { redactLog } from './redactLog';

describe('redactLog', () => {
  it.each([
    [
      '{"level":"error","msg":"no such table","attempt":3}',
      'level="error" msg="no such table" attempt=3',
    ],
    ['{not json', '{not json'],
    ['    at main (/app/index.js:3:7)', '    at main (/app/index.js:3:7)'],
  ])('keeps %s readable', (line, expected) => {
    expect(redactLog([line])).toBe(expected);
  });

  it('keeps the newest lines after an object that was cut off', () => {
    expect(
      redactLog([
        'got {"spec":{"env":[{"name":"A","val',
        'panic: no such table',
      ]),
    ).toMatch(/\npanic: no such table$/);
  });

  it.each([
    ['{"msg":"starting","password":"hunter2"}'],
    ['{"msg":"starting","db":{"user":"app","password":"hunter2"}}'],
    ['{"msg":"calling","headers":{"authorization":"Bearer hunter2hunter2"}}'],
    ['{"msg":"connecting to postgres://app:hunter2@db"}'],
    ['{"name":"DB_PASSWORD","value":"hunter2"}'],
    ['{"args":["--token","hunter2"]}'],
    ['config: {\n  "password": "hunter2"\n}'],
    ['apiVersion: v1\nkind: Secret\nstringData:\n  a: hunter2'],
    ['hunter2hunter2\n-----END PRIVATE KEY-----'],
    ['INFO hunter2\nINFO -----END PRIVATE KEY-----'],
    ['INFO -----BEGIN PRIVATE KEY-----\nINFO hunter2'],
    [
      '{"msg":"-----BEGIN PRIVATE KEY-----"}\n{"msg":"hunter2"}\n{"msg":"-----END PRIVATE KEY-----"}',
    ],
    [
      '-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nhunter2\n-----END RSA PRIVATE KEY-----',
    ],
    ['{"apiVersion":"v1","kind":"Secret","stringData":{"a":"hunter2"}}'],
    [
      '-----BEGIN RSA PRIVATE KEY-----\nhunter2hunter2hunter2hunter2hunter2hunter2\n-----END RSA PRIVATE KEY-----',
    ],
  ])('hides the secret in %s', line => {
    expect(redactLog(line.split('\n'))).not.toContain('hunter2');
  });
});
