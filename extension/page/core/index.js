// What the worker may ask of any page, without loading the reader.
/* global leaving, runtime */
runtime.serve("core", {
  "leaving.watch": (_, lease) => leaving.watch(lease),
  "leaving.goInHistory": leaving.goInHistory,
});
