// Plain pins and PWM.

import { GPIOPinState, Registers } from "./library.mjs";

export const FUNCTIONS = { spi: 1, i2c: 3, pwm: 4 };

/** Which of these pins has that function, or -1. */
export const pinInUse = (chip, name, choices) =>
  choices.find((number) => chip.gpio[number].functionSelect === FUNCTIONS[name]) ?? -1;

export function attachPins(chip, link, onRead) {
  for (const pin of chip.gpio) {
    pin.addListener((state) => {
      if (state > GPIOPinState.High) link.tell("let_go", pin.index);
      else link.tell("drive", pin.index, state);
    });
  }
  const read = chip.gpioValues.bind(chip);
  chip.gpioValues = (first) => {
    for (const [number, level] of Object.entries(link.levels)) {
      const pin = chip.gpio[number];
      pin.rawInputValue = level === null ? pin.pullupEnabled : level === 1;
    }
    onRead();
    return read(first) | (first ? 0 : chip.sio.gpioValue & chip.sio.gpioOutputEnable);
  };
}

const SLICE_BYTES = 0x14;
const [CONTROL, COMPARE, TOP] = [0x00, 0x0c, 0x10];

/** As a duty cycle: its 10,000 edges a second would only slow the emulator. */
export function attachPWM(chip, link, onChange) {
  const pwm = new Registers(chip, chip.blocks.pwm);
  for (let slice = 0; slice < 8; slice++) {
    const base = slice * SLICE_BYTES;
    const report = () => {
      const pins = [0, 1, 16, 17].map((first) => first + 2 * slice).filter((pin) => pin < 30);
      for (const pin of pins) {
        const compare = (pwm.at(base + COMPARE) >>> (16 * (pin & 1))) & 0xffff;
        if (pwm.at(base + CONTROL) & 1 && pinInUse(chip, "pwm", [pin]) >= 0) {
          link.tell("modulate", pin, Math.min(1, compare / (pwm.at(base + TOP) + 1)));
          onChange();
        }
      }
    };
    for (const register of [CONTROL, COMPARE, TOP]) pwm.writes[base + register] = report;
  }
}
