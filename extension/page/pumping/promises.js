/* exported letPromisesRun */

/** After each real event or callback Chrome runs the page's promises, which is when frameworks render. */
const letPromisesRun = async () => {
  for (let turn = 0; turn < 8; turn++) await null;
};
