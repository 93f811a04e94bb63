// What the three libraries' pages share: their options, and telling the server what state the widgets are in.
import { useState } from "react";
import { createRoot } from "react-dom/client";

// Some start as others do, so that a near match is a wrong one.
export const CITIES = ["Basel", "Bernau", "Berne", "Bern", "Geneva", "Zurich"];
export const EXTRAS = ["Breakfast", "Parking", "Sauna", "Wifi"];

let lastReport = Promise.resolve();

/** One at a time, so that they arrive in order. */
export function report(name, value) {
  const body = JSON.stringify({ [name]: value });
  lastReport = lastReport.then(() => fetch("/state", { method: "POST", body }));
}

export function useReported(name, initial) {
  const [value, setValue] = useState(initial);
  function change(next) {
    setValue(next);
    report(name, next);
  }
  return [value, change];
}

/** Text that a task can know only by reading it from a tooltip or toast. */
export function newCode(name) {
  const code = String(100000 + Math.floor(Math.random() * 900000));
  report(name, code);
  return code;
}

export function show(page) {
  createRoot(document.getElementById("root")).render(page);
}
