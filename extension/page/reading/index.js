// What the worker may call to read.
if (!Object.hasOwn(globalThis, "bmcp")) globalThis.bmcp = { model, subframes, camera };
