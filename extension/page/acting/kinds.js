// Every kind of step: how it is described to the user, and how it is performed. Its fields are in
// services/bmcp/frontend/steps.py. The worker loads this file too, but calls only `describe`.
/* global dom, dragging, events, fields, keyboard, links, mouse, scrolling, selecting, uploading */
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
    describe: ({ key, count = 1 }, { target }) => [
      "press",
      key?.given,
      count > 1 && `${count} times`,
      target && `in ${target}`,
    ],
    leadsTo({ key: chord }, el) {
      const activates = chord?.key === "Enter" || chord?.key === "Space";
      return activates ? links.destination(el ?? events.keyTarget(), chord.key === "Enter") : "";
    },
    perform: (run) => keyboard.pressOnTarget(run),
    usesKeyboard: true,
    mayOpenPopup: true,
  },

  paste: {
    describe: ({ value }, { target }) => ["paste", JSON.stringify(value), target && `into ${target}`],
    perform: (run) => fields.paste(run),
    usesKeyboard: true,
  },

  select_text: {
    describe: ({ target: given }, { target }) => [
      "select",
      given?.kind === "text" ? `${JSON.stringify(given.name)} in` : "all the text of",
      target,
    ],
    perform: (run) => selecting.select(run),
    tellsEffect: true,
  },

  hover: {
    describe: ({ x, y }, { target }) => ["hover", target && `over ${target}`, x !== undefined && `at ${x}, ${y}`],
    perform: (run) => mouse.hover(run),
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
    describe: ({ x, y, toX, toY, dx = 0, dy = 0 }, { target, to }) => [
      "drag",
      target,
      x !== undefined && `from ${x}, ${y}`,
      to ? `to ${to}` : `by ${dx}, ${dy}`,
      toX !== undefined && `at ${toX}, ${toY}`,
    ],
    perform: (run) => dragging.drag(run),
  },

  upload: {
    describe({ files = [] }, { target }) {
      const listed = files.map(({ path, size }) => `${path} (${size.toLocaleString("en")} bytes)`);
      return ["upload", listed.join(", "), "to", `${target}, clicking it if that is how it asks for files`];
    },
    perform: (run) => uploading.upload(run),
  },

  wait: {
    describe: ({ text, gone }, { target }) => ["wait for", target || JSON.stringify(text), gone && "to go"],
  },
};

// A classic script cannot export, and this is how the worker's module gets it.
globalThis.bmcpStepKinds = kinds;
