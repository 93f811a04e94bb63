import { Autocomplete, Button, Menu, MenuItem, Snackbar, Stack, TextField, Tooltip } from "@mui/material";
import { useState } from "react";
import { CITIES, EXTRAS, newCode, report, show, useReported } from "./reporting.jsx";

const fare = newCode("fare");

function Actions() {
  const [anchor, setAnchor] = useState(null);
  function choose(action) {
    report("action", action);
    setAnchor(null);
  }
  return (
    <>
      <Button aria-haspopup="menu" onClick={(event) => setAnchor(event.currentTarget)}>
        Actions
      </Button>
      <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
        <MenuItem onClick={() => choose("Duplicate")}>Duplicate</MenuItem>
        <MenuItem onClick={() => choose("Archive")}>Archive</MenuItem>
      </Menu>
    </>
  );
}

function Trip() {
  const [city, setCity] = useReported("city", "");
  const [extras, setExtras] = useReported("extras", []);
  const [toast, setToast] = useState("");
  return (
    <Stack spacing={2} sx={{ width: 400 }}>
      <h1>Trip</h1>
      <TextField select label="City" value={city} onChange={(event) => setCity(event.target.value)}>
        {CITIES.map((name) => (
          <MenuItem key={name} value={name}>
            {name}
          </MenuItem>
        ))}
      </TextField>
      <Autocomplete
        multiple
        options={EXTRAS}
        value={extras}
        onChange={(_, chosen) => setExtras(chosen)}
        renderInput={(props) => <TextField {...props} label="Extras" />}
      />
      <Actions />
      <Tooltip describeChild title={`Fare ${fare}`}>
        <Button>Price</Button>
      </Tooltip>
      <Button onClick={() => setToast(`Booked as ${newCode("booking")}`)}>Book</Button>
      <Snackbar open={Boolean(toast)} message={toast} autoHideDuration={3000} onClose={() => setToast("")} />
    </Stack>
  );
}

show(<Trip />);
