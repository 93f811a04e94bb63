// What the worker may call to act.
Object.assign(bmcp, { steps, watch });
