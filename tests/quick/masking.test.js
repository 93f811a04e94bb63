import "./platform.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { maskUrl } from "../../extension/worker/text/masking.js";
import { Secrets, withoutMarks } from "../../extension/worker/text/secrets.js";

const page = (id) => ({ id, page: id });
function knowing(...certain) {
  const secrets = new Secrets();
  secrets.learn(page("first"), { certain, likely: [] });
  return secrets;
}
const shown = (secrets, text) => withoutMarks(secrets.mask(text));

test("a parameter with a secret's name loses its value", () => {
  const names = ["password", "user[password]", "user%5Bpassword%5D", "password1", "passphrase", "api_key", "apiKey"];
  for (const name of [...names, "access_token", "csrftoken", "client_secret", "code", "pw", "otp", "card_no", "cvc"])
    assert.equal(maskUrl(`https://a.test/?a=1&${name}=x9Z&b=2#c`), `https://a.test/?a=1&${name}=<hidden>&b=2#c`);
});

test("other parameters stay", () => {
  const url =
    "https://a.test/pass/word?country_code=CH&passenger=2&secretary=Jo&token_name=ci&spin=1&max_tokens=9&q=password&password=#top";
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
    assert.equal(shown(knowing(secret), `İs ${spelling}.`), "İs <hidden>.");
});

test("a card's number is masked however it is grouped", () => {
  const text = "4111111111111111, 4111 1111 1111 1111, 4111-1111-1111-1111";
  assert.equal(shown(knowing("4111 1111 1111 1111"), text), "<hidden>, <hidden>, <hidden>");
  assert.equal(shown(knowing("378282246310005"), "3782 822463 10005, 3782-822463-10005"), "<hidden>, <hidden>");
});

test("a secret that begins with another is masked whole", () => {
  assert.equal(shown(knowing("abcdef", "abcdefghi"), "xabcdefghix abcdef"), "x<hidden>x <hidden>");
});

test("a long secret is masked when cut short, and a guess at its rest learns nothing", () => {
  const key = "sk-0123456789abcdefghijklmnopqrstuvwxyz-ABCDEFGHIJ";
  assert.equal(shown(knowing(key), `"${key.slice(0, 39)}…" and ${key}.`), '"<hidden>…" and <hidden>.');
  const guess = (rest) => shown(knowing(key), `${key.slice(0, 30)}${rest}`.padEnd(60, "!"));
  assert.equal(guess(key[30]), guess("#"));
});

test("a text that nearly matches everywhere takes one pass", () => {
  const half = "a".repeat(4000);
  assert.match(shown(knowing(`${half}b${half}`), "a".repeat(3e6)), /^(<hidden>)+$/);
});

test("two secrets do not match each other once masked", () => {
  const secrets = knowing("staging", "production");
  assert.notEqual(secrets.mask("Revoke staging"), secrets.mask("Revoke production"));
  assert.equal(secrets.mask("Revoke staging"), secrets.mask("Revoke STAGING"));
});

test("every string in a model is masked, but not bmcp's own words", () => {
  const node = (word) => ({ role: "button", name: `a ${word}`, options: [word], attrs: { value: word, min: 1 } });
  const masked = JSON.stringify(knowing("button").maskAll({ items: ["button", node("Button")] }));
  assert.deepEqual(JSON.parse(withoutMarks(masked)), { items: ["<hidden>", node("<hidden>")] });
});

test("a password is carried to the next two pages, and what only a field's name marks to none", () => {
  const secrets = new Secrets();
  const onPage = (id, known = { certain: [], likely: [] }) => {
    secrets.learn(page(id), known);
    return shown(secrets, "hunter22 production");
  };
  assert.equal(onPage("login", { certain: ["hunter22"], likely: ["production"] }), "<hidden> <hidden>");
  assert.deepEqual([onPage("second"), onPage("third")], ["<hidden> production", "<hidden> production"]);
  assert.equal(onPage("fourth"), "hunter22 production");
});

test("a password's start is forgotten once the whole is typed", () => {
  const secrets = knowing("welcome");
  secrets.learn(page("first"), { certain: ["welcome-2-Zed"], likely: [] });
  assert.equal(shown(secrets, "welcome, welcome-2-Zed"), "welcome, <hidden>");
});
