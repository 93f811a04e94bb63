// Monaco, which takes text through an EditContext, or with `?textarea` through a field that is out of sight.
import { editor } from "monaco-editor/editor/editor.api.js";

const root = document.getElementById("root");
root.style.height = "300px";
const options = { value: "old words\nsecond line", editContext: location.search !== "?textarea" };
const view = editor.create(root, { ...options, readOnly: location.search === "?locked" });
window.state = () => view.getValue();
