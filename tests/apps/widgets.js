// Real dropdowns and date fields. Each app mounts in #root and gives `state()`, which is what its library reported.
import { Autocomplete, MenuItem, TextField } from "@mui/material";
import { DateTimeField, DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import * as Radix from "@radix-ui/react-select";
import { Select as AntSelect } from "antd";
import dayjs from "dayjs";
import $ from "jquery";
import { createElement as h, useState } from "react";
import { createRoot } from "react-dom/client";
import ReactSelect from "react-select";
import installSelect2 from "select2";
import "select2/dist/css/select2.css";

const root = document.getElementById("root");
// Those that start as "Bern" does come first.
const CITIES = ["Basel", "Bernau", "Berne", "Bern", "Geneva", "Zurich"];
const MANY = Array.from({ length: 1000 }, (_, index) => `Town ${index + 1}`);
const state = { one: "Basel", several: ["Geneva"] };
const asOptions = (labels) => labels.map((label, index) => ({ label, value: `v${index}` }));
const OPTIONS = asOptions(CITIES);
const labelOf = (value, options = OPTIONS) => options.find((option) => option.value === value)?.label;

function Field({ name, render }) {
  const [value, setValue] = useState(state[name]);
  state[name] = value;
  return h("div", { style: { width: 300, margin: 24 } }, render(value, setValue));
}

function show(fields) {
  createRoot(root).render(Object.entries(fields).map(([name, render]) => h(Field, { key: name, name, render })));
}

const muiAutocomplete = (label, props) => (value, set) =>
  h(Autocomplete, {
    ...{ options: CITIES, value, onChange: (_, chosen) => set(chosen), ...props },
    renderInput: (inputProps) => h(TextField, { ...inputProps, label }),
  });

const muiSelect = (label, multiple) => (value, set) =>
  h(
    TextField,
    { select: true, label, value, onChange: (event) => set(event.target.value), slotProps: { select: { multiple } } },
    CITIES.map((city) => h(MenuItem, { key: city, value: city }, city)),
  );

function antSelect(label, props, options = OPTIONS) {
  const valueOf = (text) => options.find((option) => option.label === text)?.value;
  const convert = (value, each) => (Array.isArray(value) ? value.map(each) : each(value));
  return (value, set) =>
    h(AntSelect, {
      ...{ "aria-label": label, options, style: { width: 300 }, value: convert(value, valueOf), ...props },
      onChange: (chosen) => set(convert(chosen, (each) => labelOf(each, options))),
    });
}

const reactSelect = (label, isMulti) => (value, set) =>
  h(ReactSelect, {
    ...{
      "aria-label": label,
      options: OPTIONS,
      isMulti,
      value: OPTIONS.filter((each) => [value].flat().includes(each.label)),
    },
    onChange: (chosen) => set(isMulti ? chosen.map((each) => each.label) : chosen.label),
  });

function radixSelect(value, onValueChange) {
  const items = CITIES.map((city) => h(Radix.Item, { key: city, value: city }, h(Radix.ItemText, null, city)));
  return h(
    Radix.Root,
    { value, onValueChange },
    h(Radix.Trigger, { "aria-label": "One" }, h(Radix.Value)),
    h(Radix.Portal, null, h(Radix.Content, { style: { background: "white" } }, h(Radix.Viewport, null, items))),
  );
}

const muiDate = (component, label) => (value, set) =>
  h(
    LocalizationProvider,
    { dateAdapter: AdapterDayjs },
    h(component, {
      label,
      defaultValue: value && dayjs(value),
      onChange: (date) => set(date?.format("YYYY-MM-DDTHH:mm")),
    }),
  );

const apps = {
  "mui-select": () => show({ one: muiSelect("One", false), several: muiSelect("Several", true) }),
  "mui-autocomplete": () =>
    show({ one: muiAutocomplete("One"), several: muiAutocomplete("Several", { multiple: true }) }),
  ant: () => show({ one: antSelect("One"), several: antSelect("Several", { mode: "multiple" }) }),
  "ant-virtual": () =>
    show({
      plain: antSelect("Plain", {}, asOptions(MANY)),
      filtered: antSelect("Filtered", { showSearch: { optionFilterProp: "label" } }, asOptions(MANY)),
    }),
  radix: () => show({ one: radixSelect }),
  "react-select": () => show({ one: reactSelect("One", false), several: reactSelect("Several", true) }),
  select2() {
    installSelect2(window, $);
    for (const name of ["one", "several"]) {
      const select = $("<select style='width: 300px'>").prop("multiple", name === "several");
      select.append(CITIES.map((city) => new Option(city))).val(state[name]);
      $("<div role=group style='margin: 24px'>").attr("aria-label", name).append(select).appendTo(root);
      select.select2().on("select2:select select2:unselect", () => Object.assign(state, { [name]: select.val() }));
    }
  },
  "mui-dates": () => show({ day: muiDate(DatePicker, "Day"), moment: muiDate(DateTimeField, "Moment") }),
};

apps[root.dataset.app]();
window.state = () => state;
