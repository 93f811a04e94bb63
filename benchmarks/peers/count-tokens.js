// Reads a JSON array of texts on stdin, and prints how many o200k tokens each has.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { json } from "node:stream/consumers";

const texts = await json(process.stdin);
console.log(JSON.stringify(texts.map((text) => countTokens(text, { disallowedSpecial: new Set() }))));
