import js from "@eslint/js";
import { readFileSync, readdirSync } from "node:fs";
import globals from "globals";

// Page files are classic scripts that share one scope, each declaring one constant.
const pageModules = ["reading", "acting"].flatMap((folder) =>
  readdirSync(`extension/page/${folder}`).flatMap(
    (file) => /^const (\w+) = /m.exec(readFileSync(`extension/page/${folder}/${file}`, "utf8"))?.[1] ?? [],
  ),
);
const NETWORK = ["fetch", "XMLHttpRequest", "WebSocket", "WebTransport", "EventSource", "RTCPeerConnection", "Image"];
const noNetwork = "Injected code is outside the extension's CSP, and must make no request.";

export default [
  { ignores: [".venv", "**/node_modules"] },
  js.configs.recommended,
  { files: ["*.js", "tests/**/*.js", "benchmarks/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/apps/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["extension/**"],
    languageOptions: { globals: { ...globals.browser, chrome: "readonly", bmcp: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Text stays text." })),
        { property: "sendBeacon", message: noNetwork },
      ],
    },
  },
  {
    files: ["extension/page/**"],
    rules: {
      "no-restricted-globals": [
        "error",
        { globals: NETWORK.map((name) => ({ name, message: noNetwork })), checkGlobalObject: true },
      ],
      "no-restricted-syntax": ["error", { selector: "ImportExpression", message: noNetwork }],
    },
  },
  {
    files: ["extension/page/{reading,acting}/**"],
    languageOptions: {
      sourceType: "script",
      globals: Object.fromEntries(pageModules.map((name) => [name, "readonly"])),
    },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
