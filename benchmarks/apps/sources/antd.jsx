import { Button, DatePicker, Dropdown, Form, Select, Tooltip, message } from "antd";
import dayjs from "dayjs";
import { CITIES, EXTRAS, newCode, report, show } from "./reporting.jsx";

const optionsOf = (names) => names.map((value) => ({ value }));
const fare = newCode("fare");
const menu = {
  items: ["Duplicate", "Archive"].map((key) => ({ key, label: key })),
  onClick: ({ key }) => report("action", key),
};

show(
  <Form layout="vertical" style={{ width: 400 }}>
    <h1>Trip</h1>
    <Form.Item label="City" name="city">
      <Select options={optionsOf(CITIES)} onChange={(city) => report("city", city)} />
    </Form.Item>
    <Form.Item label="Extras" name="extras">
      <Select mode="multiple" options={optionsOf(EXTRAS)} onChange={(extras) => report("extras", extras)} />
    </Form.Item>
    <Form.Item label="Dates" name="dates">
      <DatePicker.RangePicker
        defaultPickerValue={dayjs("2030-03-01")}
        onChange={(_, dates) => report("dates", dates)}
      />
    </Form.Item>
    <Dropdown menu={menu} trigger={["click"]}>
      <Button>Actions</Button>
    </Dropdown>
    <Tooltip title={`Fare ${fare}`}>
      <Button>Price</Button>
    </Tooltip>
    <Button onClick={() => message.success(`Booked as ${newCode("booking")}`)}>Book</Button>
  </Form>,
);
