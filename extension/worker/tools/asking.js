// What the approval window says of a tool that only looks, which asks on a private site alone.

/**
 * @param {string} wish
 * @param {(args: Record<string, any>) => Phrase[] | false} [detailOf]
 * @returns {NonNullable<import("../control/gate.js").TabTool["describe"]>}
 */
export const describeLook =
  (wish, detailOf) =>
  async ({ args }, { state }) => {
    const notes = [
      ["Its title is ", { name: state.title }],
      detailOf?.(args),
      args.scroll && ["It will scroll through the page."],
      args.save && ["It will be saved to a file."],
    ];
    return { wish, url: state.address, notes: notes.filter(Boolean) };
  };
