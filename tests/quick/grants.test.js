import { browser, fakePort } from "./fake-chrome.js";
import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { serveApprovalPage } from "../../extension/worker/control/approvals.js";
import { callOn, setPolicy } from "./calling.js";

const MAIL = "https://mail.test/inbox";
const BLOG = "https://blog.test/post";
const tool = (access) => ({ access, run: async () => [] });

/** Make a call, and answer its window. Gives what the window offered to grant, or "unasked". */
async function offerFor(answer, url, access, args) {
  let offer = "unasked";
  browser.onWindow = (page) => {
    const port = fakePort(`approval ${page.split("#")[1]}`);
    serveApprovalPage(port);
    offer = port.sent[0].request.grant?.site ?? "nothing";
    mock.timers.tick(500); // the window is inert at first
    port.onMessage.fire(answer);
  };
  await callOn(url, tool(access), args);
  return offer;
}

mock.timers.enable({ apis: ["Date"] });
beforeEach(() => setPolicy("read").then(() => setPolicy("ask")));

test("a grant covers one origin", async () => {
  assert.equal(await offerFor("timed", MAIL, "act"), "mail.test");
  assert.equal(await offerFor("deny", "https://mail.test/other", "act"), "unasked");
  for (const url of ["http://mail.test/", "https://mail.test:8443/", "https://www.mail.test/"])
    assert.equal(await offerFor("deny", url, "act"), new URL(url).host);
});

test("a grant covers the access that was asked, and never a script", async () => {
  await offerFor("timed", MAIL, "act");
  assert.equal(await offerFor("deny", MAIL, "navigate", { history: "reload" }), "mail.test");
  assert.equal(await offerFor("timed", MAIL, "script"), "nothing");
  assert.equal(await offerFor("deny", MAIL, "script"), "nothing");
});

test("a grant to go somewhere does not cover the page that is left", async () => {
  assert.equal(await offerFor("timed", MAIL, "navigate", { url: BLOG }), "blog.test");
  assert.equal(await offerFor("deny", BLOG, "navigate", { url: BLOG }), "unasked");
  assert.equal(await offerFor("deny", MAIL, "navigate", { url: BLOG }), "nothing");
  assert.equal(await offerFor("deny", BLOG, "navigate", { history: "back" }), "nothing");
  assert.equal(await offerFor("deny", BLOG, "act"), "blog.test");
});

test("allowing once grants nothing", async () => {
  await offerFor("once", MAIL, "act");
  assert.equal(await offerFor("deny", MAIL, "act"), "mail.test");
});

test("a grant ends after 15 minutes, or with any change of the rules", async () => {
  await offerFor("timed", MAIL, "act");
  mock.timers.tick(15 * 60_000 - 1);
  assert.equal((await callOn(MAIL, tool("act"))).call.record.approval, "timed");
  mock.timers.tick(1);
  assert.equal(await offerFor("timed", MAIL, "act"), "mail.test");
  await setPolicy("ask", { "news.test": "read" });
  assert.equal(await offerFor("deny", MAIL, "act"), "mail.test");
});
