// What the worker may ask in order to read.
/* global belonging, camera, excerpt, interim, model, pdf, recheck, refs, runtime, selected, stirring, subframes */
runtime.serve("reading", {
  "model.read": model.read,
  "model.readContent": model.readContent,
  "excerpt.read": excerpt.read,
  "pdf.read": pdf.read,
  "selected.state": selected.state,
  "belonging.select": belonging.select,
  "recheck.holds": recheck.holds,
  "interim.check": interim.check,
  "interim.hasChanged": interim.hasChanged,
  "stirring.since": stirring.since,
  "refs.history": refs.history,
  "subframes.all": subframes.all,
  "subframes.greet": subframes.greet,
  "subframes.focused": subframes.focused,
  "camera.view": camera.view,
  "camera.drawn": camera.drawn,
  "camera.frame": camera.frame,
  "camera.locateFrame": camera.locateFrame,
  "camera.rememberAround": camera.rememberAround,
  "camera.restore": camera.restore,
});
