// Every kind of step: how it is described to the user, and how it is performed. Its fields are in
// services/bmcp/frontend/steps.py. The worker loads this file too, but calls only `describe`.
/* global dom, dragging, events, fields, keyboard, links, mouse, scrolling, selecting, uploading */
/* exported kinds */

/** @type {Record<string, StepKind>} */
const kinds = {
  click: {
    describe({ modifiers = [], count = 1, button = "left" }, { target }) {
      const verb = ["Click", "Double-click", "Triple-click"][count - 1];
      return [
        verb,
        target,
        button !== "left" && `with the ${button} button`,
        modifiers.length > 0 && `holding ${modifiers.join(" and ")}`,
      ];
    },
    leadsTo: ({ x = 0, y = 0 }, el) => links.destination(el ?? dom.at(x, y) ?? document.documentElement, false),
    perform: (run) => mouse.clickTarget(run),
    mayStyleText: true,
    mayOpenPopup: true,
  },

  fill: {
    describe({ value = "", values, checked }, { target, choices = values }) {
      if (checked !== undefined) return [checked ? "Turn on" : "Turn off", target];
      const options = choices?.map((label, index) => ({ value: label ?? values?.[index] ?? value }));
      if (options?.length) return ["In", target, "choose", ...options];
      return value ? ["Set", target, "to", { value }] : ["Empty", target];
    },
    perform: (run) => fields.fill(run),
    givesValue: () => true,
    mayOpenPopup: true,
    tellsEffect: true,
    leavesLayout: true,
  },

  type: {
    describe: ({ value = "" }, { target, submits }) => [
      ...["Type into", target, { value }],
      value.includes("\n") && "with Enter for each line break",
      submits,
    ],
    leadsTo: ({ value }, el) => (value?.includes("\n") ? links.destination(el ?? events.keyTarget(), true) : ""),
    perform: (run) => fields.type(run),
    // A final Enter or Tab is often meant to leave the page, and the text is checked before it.
    givesValue: ({ value = "" }) => !/[\n\t]$/.test(value),
    usesKeyboard: true,
    tellsEffect: true,
    mayOpenPopup: true,
  },

  press: {
    describe: ({ key, count = 1 }, { target, submits }) => [
      ...["Press", { value: key?.given ?? "" }, count > 1 && `${count} times`, "in", target],
      submits,
    ],
    leadsTo({ key: chord }, el) {
      const activates = chord?.key === "Enter" || chord?.key === "Space";
      return activates ? links.destination(el ?? events.keyTarget(), chord.key === "Enter") : "";
    },
    perform: (run) => keyboard.pressOnTarget(run),
    mayStyleText: true,
    usesKeyboard: true,
    mayOpenPopup: true,
  },

  paste: {
    describe: ({ value = "" }, { target }) => ["Paste into", target, { value }],
    perform: (run) => fields.paste(run),
    givesValue: () => true,
    usesKeyboard: true,
    tellsEffect: true,
  },

  select_text: {
    describe: ({ target: given }, { target }) =>
      given?.kind === "text"
        ? ["Select the words", { value: given.name }, "in", target]
        : ["Select all the text of", target],
    perform: (run) => selecting.select(run),
    tellsEffect: true,
  },

  hover: {
    describe: (_, { target }) => ["Point at", target],
    perform: (run) => mouse.hover(run),
    worksOnDisabled: true,
  },

  scroll: {
    describe: ({ direction, target: given }, { target }) =>
      direction
        ? ["Scroll", given ? target : "the page", /top|bottom/.test(direction) && "to the", direction]
        : ["Scroll to", target],
    perform(run) {
      const { direction } = run.step;
      return direction ? scrolling.scroll(run, run.el, direction) : scrolling.intoView(run, run.target);
    },
    worksOnDisabled: true,
    tellsEffect: true,
    recyclesRows: true,
  },

  drag: {
    describe: ({ toX, toY, dx = 0, dy = 0, to: given }, { target, to }) => [
      ...["Drag", target],
      ...(given
        ? ["to", to, toX !== undefined && `at ${toX}, ${toY} within it`]
        : [`by ${dx} px across and ${dy} px down`]),
    ],
    perform: (run) => dragging.drag(run),
  },

  upload: {
    describe({ files = [] }, { target }) {
      const listed = files.flatMap(({ path, size }) => [{ value: path }, `(${size.toLocaleString("en")} bytes)`]);
      return ["Upload", ...listed, "to", target, "clicking it if that is how it asks for files"];
    },
    perform: (run) => uploading.upload(run),
  },

  wait: {
    describe: ({ text, gone }, { target }) => ["Wait for", text ? { value: text } : target, gone && "to go"],
  },
};

// A classic script cannot export, and this is how the worker's module gets it.
globalThis.bmcpStepKinds = kinds;
