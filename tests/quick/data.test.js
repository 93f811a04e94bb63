import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { maskData } from "../../extension/worker/text/data.js";

const MASKED = [
  ['{"user":"ada","password":"S3 \\"x\\" y","n":1}', '{"user":"ada","password":"<hidden>","n":1}'],
  [
    '{"a": {"accessToken": "S", "pin": 1234}, "ok": true}',
    '{"a": {"accessToken": "<hidden>", "pin": <hidden>}, "ok": true}',
  ],
  ['{"credentials":{"id":"S","x":["}"]},"n":1}', '{"credentials":<hidden>,"n":1}'],
  ['{"card":{"number":"4242424242424242"},"n":1}', '{"card":<hidden>,"n":1}'],
  [String.raw`{"body":"{\"token\":\"S\\\"S\",\"n\":1}"}`, String.raw`{"body":"{\"token\":\"<hidden>\",\"n\":1}"}`],
  ['{"refresh_token":"cut sho', '{"refresh_token":"<hidden>'],
  [
    '[{"name":"password","value":"S"},{"name":"city","value":"Bern"}]',
    '[{"name":"password","value":"<hidden>"},{"name":"city","value":"Bern"}]',
  ],
  [
    "user=ada&user%5Bpassword%5D=S%26S&csrfmiddlewaretoken=S&n=1",
    "user=ada&user%5Bpassword%5D=<hidden>&csrfmiddlewaretoken=<hidden>&n=1",
  ],
  ["GET https://a.test/cb?code=S&state=1 failed", "GET https://a.test/cb?code=<hidden>&state=1 failed"],
  ["see https://ada:S@a.test/", "see https://<hidden>@a.test/"],
  ['{"headers":{"Authorization":"Bearer S"}}', '{"headers":{"Authorization":"<hidden>"}}'],
  ["Cookie: a=S; b=S\nHost: a.test", "Cookie: <hidden>\nHost: a.test"],
  ["sending Bearer abc123def456", "sending Bearer <hidden>"],
  ["got eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln back", "got <hidden> back"],
  ["{apiKey: 'S', n: 1}", "{apiKey: '<hidden>', n: 1}"],
  ['login(password: "S")', 'login(password: "<hidden>")'],
  ["<user>ada</user><a:password>S S</a:password>", "<user>ada</user><a:password><hidden></a:password>"],
  [
    '<input type=hidden name="_csrf" value="S"><meta name="csrf-token" content="S">',
    '<input type=hidden name="_csrf" value="<hidden>"><meta name="csrf-token" content="<hidden>">',
  ],
  ['form-data; name="password"\r\n\r\nS S\r\n--end', 'form-data; name="password"\r\n\r\n<hidden>\r\n--end'],
  ['[["X-Api-Key", "S"], ["Accept", "*"]]', '[["X-Api-Key", "<hidden>"], ["Accept", "*"]]'],
  ["my password\x1fS S\x1fsent", "my password\x1f<hidden>\x1fsent"],
  ["token:\x1fS", "token:\x1f<hidden>"],
  ["/f?key=S&X-Amz-Signature=S&sig=S&page=2", "/f?key=<hidden>&X-Amz-Signature=<hidden>&sig=<hidden>&page=2"],
  ['{"tokens": ["S"], "password": "!"}', '{"tokens": <hidden>, "password": "<hidden>"}'],
  ['{"API key": "S"}', '{"API key": "<hidden>"}'],
];

for (const [given, masked] of MASKED) test(`masks ${given}`, () => assert.equal(maskData(given), masked));

test("what tells a developer the cause stays", () => {
  for (const text of [
    '{"error":{"code":"card_declined","message":"Basic validation failed"},"token":null,"key":"row-1","author":"Ada"}',
    '{"errors":{"password":["is too short"]},"passwordError":"Too short","max_tokens":100,"token_type":"bearer"}',
    "SyntaxError: Unexpected token: <",
    "config: STRIPE_KEY is undefined",
    "TypeError: Cannot read properties of undefined (reading 'total')",
  ]) {
    assert.equal(maskData(text), text);
  }
});

test("text that is built to be slow comes back whole or masked", () => {
  for (const piece of ["a", "name=", 'name="x"', "token:[", "\\", "://", "eyJ-", "Bearer ", "<pin>"]) {
    assert.ok(maskData(piece.repeat(200_000)).length > 0);
  }
});
