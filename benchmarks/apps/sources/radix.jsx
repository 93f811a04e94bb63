import { DropdownMenu, Select, Toast, Tooltip } from "radix-ui";
import { useState } from "react";
import { CITIES, newCode, report, show } from "./reporting.jsx";

// Radix comes with no looks of its own.
const PANEL = { background: "white", border: "1px solid gray", padding: 8 };
const fare = newCode("fare");

function City() {
  return (
    <Select.Root onValueChange={(city) => report("city", city)}>
      <Select.Trigger aria-label="City">
        <Select.Value placeholder="Choose a city" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content style={PANEL}>
          <Select.Viewport>
            {CITIES.map((name) => (
              <Select.Item key={name} value={name}>
                <Select.ItemText>{name}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

function Actions() {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content style={PANEL}>
          <DropdownMenu.Item onSelect={() => report("action", "Duplicate")}>Duplicate</DropdownMenu.Item>
          <DropdownMenu.Item onSelect={() => report("action", "Archive")}>Archive</DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Price() {
  return (
    <Tooltip.Provider>
      <Tooltip.Root>
        <Tooltip.Trigger>Price</Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content style={PANEL}>Fare {fare}</Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}

function Book() {
  const [toast, setToast] = useState("");
  return (
    <Toast.Provider duration={3000}>
      <button onClick={() => setToast(`Booked as ${newCode("booking")}`)}>Book</button>
      <Toast.Root open={Boolean(toast)} onOpenChange={() => setToast("")} style={PANEL}>
        <Toast.Title>{toast}</Toast.Title>
      </Toast.Root>
      <Toast.Viewport />
    </Toast.Provider>
  );
}

show(
  <>
    <h1>Trip</h1>
    <City />
    <Actions />
    <Price />
    <Book />
  </>,
);
