// What the worker may ask in order to act.
/* global explaining, popups, readback, runtime, steps, watch */
runtime.serve("acting", {
  "steps.explain": explaining.explain,
  "steps.reachFrame": steps.reachFrame,
  "steps.start": steps.start,
  "steps.resume": steps.resume,
  "steps.readBack": steps.readBack,
  "steps.unsaved": readback.unsaved,
  "popups.sendOn": popups.sendOn,
  "watch.start": watch.start,
  "watch.pulse": watch.pulse,
});
