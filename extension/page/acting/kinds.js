// Every kind of step: how it is described to the user, and how it is performed. Its fields are in
// services/bmcp/frontend/steps.py. The worker loads this file too, but calls only `describe`.
/* global aim, dom, dragging, events, fields, keyboard, links, mouse, scrolling */
/* exported kinds */

/** @type {Record<string, StepKind>} */
const kinds = {
  click: {
    describe: ({ modifiers = [], count = 1, button = "left", x, y }, { target }) => [
      ...modifiers.map((name) => `${name} +`),
      count > 1 && `${count} times`,
      button !== "left" && button,
      "click",
      target,
      x !== undefined && `at ${x}, ${y}`,
    ],
    leadsTo: ({ x = 0, y = 0 }, el) => links.destination(el ?? dom.at(x, y) ?? document.documentElement, false),
    perform: (run) => mouse.clickTarget(run),
    mayOpenPopup: true,
  },

  fill: {
    describe({ value, values, checked }, { target }) {
      if (checked === undefined) return ["fill", target, "with", JSON.stringify(values ?? value)];
      return [checked ? "check" : "uncheck", target];
    },
    perform: (run) => fields.fill(run),
    mayOpenPopup: true,
    tellsEffect: true,
    leavesLayout: true,
  },

  type: {
    describe: ({ value }, { target }) => ["type", JSON.stringify(value), target && `into ${target}`],
    leadsTo: ({ value }, el) => (value?.includes("\n") ? links.destination(el ?? events.keyTarget(), true) : ""),
    perform: (run) => fields.type(run),
    usesKeyboard: true,
    mayOpenPopup: true,
  },

  press: {
    describe: ({ key }, { target }) => ["press", key?.given, target && `in ${target}`],
    leadsTo({ key: chord }, el) {
      const activates = chord?.key === "Enter" || chord?.key === "Space";
      return activates ? links.destination(el ?? events.keyTarget(), chord.key === "Enter") : "";
    },
    perform: (run) => keyboard.pressOnTarget(run),
    usesKeyboard: true,
    mayOpenPopup: true,
  },

  hover: {
    describe: (_, { target }) => ["hover over", target],
    perform: (run) => mouse.move(run, aim.at(run.target)),
    worksOnDisabled: true,
  },

  scroll: {
    describe: ({ direction }, { target }) => ["scroll", direction ?? "to", target],
    perform(run) {
      const { direction } = run.step;
      return direction ? scrolling.scroll(run, run.el, direction) : scrolling.intoView(run, run.target);
    },
    worksOnDisabled: true,
    tellsEffect: true,
    recyclesRows: true,
  },

  drag: {
    describe: ({ dx = 0, dy = 0 }, { target, to }) => ["drag", target, to ? `to ${to}` : `by ${dx}, ${dy}`],
    perform: (run) => dragging.drag(run),
  },

  upload: {
    describe({ files = [] }, { target }) {
      const listed = files.map(({ path, size }) => `${path} (${size.toLocaleString("en")} bytes)`);
      return ["upload", listed.join(", "), "to", target];
    },
    perform: (run) => dragging.upload(run),
  },

  wait: {
    describe: ({ text, gone }, { target }) => ["wait for", target || JSON.stringify(text), gone && "to go"],
  },
};

// A classic script cannot export, and this is how the worker's module gets it.
globalThis.bmcpStepKinds = kinds;
