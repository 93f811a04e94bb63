// What the worker may ask in order to scroll through a page and gather what appears.
/* global gatherings, runtime, scrollers */
runtime.serve("gathering", { ...gatherings, "scrollers.measure": scrollers.measure });
