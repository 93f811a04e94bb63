// Real frameworks and editors. Each app mounts in #root and gives `state()`, read from the library's own model.
import { python } from "@codemirror/lang-python";
import { registerRichText } from "@lexical/rich-text";
import { EditorView as CodeMirror, basicSetup } from "codemirror";
import { $getRoot, createEditor } from "lexical";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";
import { createElement as h, useState } from "react";
import { createRoot } from "react-dom/client";
import Sortable from "sortablejs";
import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";

const root = document.getElementById("root");
const phone = (text) => text.replace(/\D/g, "").replace(/^(\d{3})(\d+)/, "($1) $2");

const apps = {
  react() {
    let state;
    function Form() {
      const [values, setValues] = useState({ name: "old", draft: "", saved: "", digits: "1", phone: "", pin: "" });
      const set = (change) => setValues((now) => ({ ...now, ...change }));
      const field = (key, label, accept = (text) => text, rest = {}) =>
        h("input", {
          "aria-label": label,
          value: values[key],
          onChange: ({ target }) => set({ [key]: accept(target.value) ?? values[key] }),
          ...rest,
        });
      const digits = (text) => (/^\d*$/.test(text) ? text : null);
      state = values;
      return h(
        "div",
        null,
        field("name", "Name"),
        field("draft", "Late", undefined, { onBlur: () => setTimeout(() => set({ saved: state.draft }), 300) }),
        field("digits", "Digits", digits),
        field("pin", "Word", digits, { type: "password" }),
        field("phone", "Phone", phone),
        h(
          "select",
          { "aria-label": "Size", onChange: (e) => set({ size: e.target.value }) },
          h("option", null, "S"),
          h("option", null, "L"),
        ),
        h("input", {
          type: "checkbox",
          "aria-label": "Gift",
          checked: !!values.gift,
          onChange: (e) => set({ gift: e.target.checked }),
        }),
        h("input", {
          type: "date",
          "aria-label": "Day",
          value: values.day ?? "",
          onChange: (e) => set({ day: e.target.value }),
        }),
        h("button", { onClick: () => set({ sent: values.saved }) }, "Send"),
      );
    }
    createRoot(root).render(h(Form));
    return () => state;
  },

  vue() {
    const state = reactive({ name: "old", lazy: "", size: "S", gift: false });
    const template = `<input aria-label="Name" v-model="state.name"><input aria-label="Lazy" v-model.lazy="state.lazy">
      <select aria-label="Size" v-model="state.size"><option>S</option><option>L</option></select>
      <input type="checkbox" aria-label="Gift" v-model="state.gift">`;
    createApp({ template, setup: () => ({ state }) }).mount(root);
    return () => ({ ...state });
  },

  prosemirror() {
    const doc = schema.node("doc", null, [schema.node("paragraph", null, [schema.text("old")])]);
    const state = EditorState.create({ doc, plugins: [keymap(baseKeymap)] });
    const view = new EditorView(root, { state, attributes: { style: "white-space: pre-wrap" } });
    return () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n", "\n");
  },

  lexical() {
    const editor = createEditor({ onError: reportError });
    root.contentEditable = "true";
    editor.setRootElement(root);
    registerRichText(editor);
    return () =>
      editor.read(() =>
        $getRoot()
          .getChildren()
          .map((block) => block.getTextContent())
          .join("\n"),
      );
  },

  quill() {
    const quill = new Quill(root);
    quill.root.style.whiteSpace = "pre-wrap";
    quill.setText("old");
    return () => quill.getText().slice(0, -1);
  },

  codemirror() {
    const limit = Number(new URLSearchParams(location.search).get("limit") ?? Infinity);
    const cutShort = CodeMirror.clipboardInputFilter.of((text) => text.slice(0, limit));
    const view = new CodeMirror({ doc: "old", extensions: [basicSetup, python(), cutShort], parent: root });
    return () => view.state.doc.toString();
  },

  sortable() {
    root.innerHTML = "<p data-id=a>Apple</p><p data-id=b>Bean</p><p data-id=c>Corn</p>";
    const sortable = new Sortable(root, { forceFallback: location.search === "?pointer" });
    return () => sortable.toArray();
  },
};

window.state = apps[root.dataset.app]();
