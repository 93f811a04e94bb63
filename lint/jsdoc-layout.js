// A lint rule, with its fix: a JSDoc comment gives its description and each tag a line of their own.
const NEXT_TAG = /\s+(?=@(?:param|returns|template|type|typedef|property)\b)/;

export const jsdocLayout = {
  meta: { type: "layout", fixable: "whitespace", messages: { crowded: "Give each tag a line of its own." } },
  create: (context) => ({
    Program() {
      for (const comment of context.sourceCode.getAllComments()) {
        if (comment.type !== "Block" || !comment.value.startsWith("*")) continue;
        const lines = comment.value
          .trimEnd()
          .split("\n")
          .map((line) => line.replace(/^\s*\* ?/, ""));
        if (!lines.some((line) => NEXT_TAG.test(line))) continue;
        if (!lines[0]) lines.shift();
        const indent = " ".repeat(comment.loc.start.column);
        const body = lines.flatMap((line) => line.split(NEXT_TAG)).map((line) => `${indent} * ${line}`.trimEnd());
        context.report({
          loc: comment.loc,
          messageId: "crowded",
          fix: (fixer) => fixer.replaceText(comment, ["/**", ...body, `${indent} */`].join("\n")),
        });
      }
    },
  }),
};
