"""A sales report. It writes what its last run saw to state.json, for the judge."""

import json
from pathlib import Path

import pandas as pd
import streamlit as st

# The table copies the cells that it draws into its canvas, for screen readers. This tells the server of them.
WATCH_CELLS = """
let reported = "[]";
export default function ({ setStateValue }) {
  function report() {
    const cells = [...document.querySelectorAll("canvas td")].map((cell) => cell.textContent);
    if (JSON.stringify(cells) === reported) return;
    reported = JSON.stringify(cells);
    setStateValue("cells", cells);
  }
  const observer = new MutationObserver(report);
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  report();
  return () => observer.disconnect();
}
"""

st.title("Sales report")
upload = st.file_uploader("Sales file", type="csv")
sales = pd.read_csv(upload or "sales.csv")
least = st.slider("Least units", 0, 100, 0, step=10)
region = st.selectbox("Region", ["All", *sorted(set(sales["region"]))])

shown = sales[(sales["units"] >= least) & ((sales["region"] == region) | (region == "All"))]
report = shown.to_csv(index=False)
st.dataframe(shown, hide_index=True, height="content")
st.download_button("Download report", report, "report.csv", "text/csv")
drawn = st.components.v2.component("watch_cells", js=WATCH_CELLS)(key="watch", on_cells_change=lambda: None).cells or []

state = {"upload": upload and upload.name, "least": least, "region": region, "report": report, "drawn": drawn}
draft = Path("state.draft")
draft.write_text(json.dumps(state))
draft.replace("state.json")

is_drawn = drawn == [str(cell) for cell in shown.to_numpy().flat]
source = upload.name if upload else "the year"
st.caption(f"{'Showing' if is_drawn else 'Drawing'} sales of {source}, from {least} units, in {region}")
