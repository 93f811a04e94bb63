// What the worker may ask in order to keep a hidden page going, and to wait for an app to start.
/* global pump, runtime, startup */
runtime.serve("pumping", {
  "pump.start": pump.start,
  "pump.knowsHidden": () => pump.askStandIn("bmcp-knows-hidden"),
  "startup.pulse": startup.pulse,
});
