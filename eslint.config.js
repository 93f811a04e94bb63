import js from "@eslint/js";
import globals from "globals";
import { jsdocLayout } from "./lint/jsdoc-layout.js";

/** What each folder of the worker may import, besides its own files. Types may come from anywhere. */
const BASICS = ["errors.js", "limits.js", "time.js"];
const MAY_IMPORT = {
  text: [],
  browser: [...BASICS, "../page/entries.js"],
  control: [...BASICS, "text/", "browser/", "../page/main/", "../page/entries.js"],
  reading: [...BASICS, "text/", "browser/storage.js", "../page/core/typography.js"],
  acting: [...BASICS, "text/", "reading/", "../page/acting/kinds.js"],
  capture: [...BASICS, "text/", "reading/"],
  inspecting: [...BASICS, "text/", "reading/"],
  tools: [...BASICS, "text/", "reading/", "acting/", "capture/", "inspecting/"],
  link: [...BASICS, "text/", "control/", "tools/index.js", "browser/"],
};

const NETWORK = ["fetch", "XMLHttpRequest", "WebSocket", "WebTransport", "EventSource", "RTCPeerConnection", "Image"];
const noNetwork = "Injected code is outside the extension's CSP, and must make no request.";

const CLEAR_STATEMENTS = [
  { selector: "ImportExpression", message: "Import at the top, where the import rules can see it." },
  {
    selector: "AssignmentExpression:not(ExpressionStatement > *, ForStatement > .init, ForStatement > .update)",
    message: "An assignment is a statement of its own.",
  },
  {
    selector: "UpdateExpression:not(ExpressionStatement > *, ForStatement > .update)",
    message: "Counting is a statement of its own.",
  },
  {
    selector: "VariableDeclarator[id.type=ArrayPattern][init.type=ArrayExpression]",
    message: "Declare one variable at a time.",
  },
  {
    selector: "AssignmentExpression[left.type=ArrayPattern][right.type=ArrayExpression]",
    message: "Assign one variable at a time.",
  },
];

function importRule([folder, allowed]) {
  const paths = allowed.map((path) => path.replaceAll(".", "\\.")).join("|") || "$";
  const pattern = {
    regex: `^(?!\\./[\\w-]+\\.js$|\\.\\./(${paths})([\\w-]+\\.js)?$)`,
    message: `${folder}/ may import only its own files${allowed.map((path) => `, ${path}`).join("")}.`,
  };
  return {
    files: [`extension/worker/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] },
  };
}

function forbidGlobals(names, message) {
  return ["error", { globals: names.map((name) => ({ name, message })), checkGlobalObject: true }];
}

export default [
  { ignores: [".venv", "**/node_modules"] },
  js.configs.recommended,
  { files: ["*.js", "{lint,tests,benchmarks}/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/apps/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["extension/**"],
    plugins: { bmcp: { rules: { "jsdoc-layout": jsdocLayout } } },
    languageOptions: { globals: { ...globals.browser, chrome: "readonly" } },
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

      // One statement does one thing.
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-void": "error",
      "no-nested-ternary": "error",
      "no-unused-expressions": "error",
      "no-restricted-syntax": ["error", ...CLEAR_STATEMENTS],
      curly: ["error", "multi-line"],
      complexity: ["error", { max: 20, variant: "modified" }],
      "max-lines": ["error", { max: 260, skipBlankLines: true, skipComments: true }],
      "bmcp/jsdoc-layout": "error",
    },
  },
  {
    files: ["extension/worker/**"],
    ignores: ["extension/worker/browser/**"],
    rules: { "no-restricted-globals": forbidGlobals(["chrome"], "Only browser/ touches Chrome's APIs.") },
  },
  ...Object.entries(MAY_IMPORT).map(importRule),
  { files: ["extension/page/**"], rules: { "no-restricted-globals": forbidGlobals(NETWORK, noNetwork) } },
  {
    // Classic scripts that share one scope. Each names what it uses in a `global` comment, and nothing more.
    files: ["extension/page/{core,reading,pumping,gathering,acting}/**"],
    // `model` is in the list of the browser's own globals too, which would let it be used without being named.
    languageOptions: { sourceType: "script", globals: { model: "off" } },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
];
