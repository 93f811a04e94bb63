import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Secrets, maskUrl } from "../../extension/worker/text/masking.js";

function knowing(...values) {
  const secrets = new Secrets();
  secrets.learn(values);
  return secrets;
}

test("a parameter with a secret's name loses its value", () => {
  const names = ["password", "user[password]", "user%5Bpassword%5D", "password1", "passphrase", "api_key", "apiKey"];
  for (const name of [...names, "access_token", "csrftoken", "client_secret", "code", "pw", "otp", "card_no", "cvc"])
    assert.equal(maskUrl(`https://a.test/?a=1&${name}=x9Z&b=2#c`), `https://a.test/?a=1&${name}=<hidden>&b=2#c`);
});

test("other parameters stay", () => {
  const url = "https://a.test/pass/word?country_code=CH&passenger=2&spin=1&max_tokens=9&q=password&password=#top";
  assert.equal(maskUrl(url), url);
});

test("credentials, fragments and nested addresses are masked too", () => {
  assert.equal(maskUrl("https://ada:p@ss@a.test/x@y"), "https://a.test/x@y");
  assert.equal(maskUrl("https://a.test/#access_token=abc&s=1"), "https://a.test/#access_token=<hidden>&s=1");
  assert.equal(maskUrl("https://a.test/?next=/in?token=a?b=c&d"), "https://a.test/?next=/in?token=<hidden>&d");
});

test("a URL of a million question marks is no harder than its length", () => {
  const url = `https://a.test/${"?".repeat(1e6)}`;
  assert.equal(maskUrl(`${url}pin=1`), `${url}pin=<hidden>`);
});

test("a secret is masked in any case, and as JSON and URLs spell it", () => {
  const secret = 'Tür "auf"  & zu';
  const spellings = [secret, secret.toUpperCase(), 'Tür "auf" & zu', JSON.stringify(secret).slice(1, -1)];
  const inUrls = [encodeURI(secret), encodeURIComponent(secret), String(new URLSearchParams({ q: secret })).slice(2)];
  for (const spelling of [...spellings, ...inUrls])
    assert.equal(knowing(secret).mask(`İs ${spelling}.`), "İs <hidden>.");
});

test("secrets that overlap leave nothing of each other", () => {
  assert.equal(knowing("abcdef", "defghi").mask("xabcdefghix abcdef"), "x<hidden>x <hidden>");
});

test("every string in a model is masked, but not bmcp's own words", () => {
  const node = { role: "button", name: "a button", options: ["button"], attrs: { value: "Button", min: 1 } };
  assert.deepEqual(knowing("button").maskAll({ items: ["button", node] }), {
    items: [
      "<hidden>",
      { role: "button", name: "a <hidden>", options: ["<hidden>"], attrs: { value: "<hidden>", min: 1 } },
    ],
  });
});

test("the secrets seen longest ago are forgotten first", () => {
  const secrets = knowing("oldest", "in-use");
  for (let n = 0; n < Secrets.KEPT; n++) secrets.learn(["in-use", `other-${n}!`]);
  assert.equal(secrets.mask("oldest in-use"), "oldest <hidden>");
});
