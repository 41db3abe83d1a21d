// One processor with its buses, driven by pico.py. The chips on those buses are modelled there.

import { attachI2C, SPI } from "./buses.mjs";
import { DMA } from "./dma.mjs";
import { attachFlash } from "./flash.mjs";
import { Registers, USBCDC } from "./library.mjs";
import { decode, encode, Link, receive } from "./link.mjs";
import { withMemory } from "./memory.mjs";
import { attachPins, attachPWM } from "./pins.mjs";
import { Processor } from "./processor.mjs";
import { Chip2040 } from "./rp2040.mjs";
import { Chip2350 } from "./rp2350.mjs";

const setup = receive();
const chip = new (withMemory({ RP2040: Chip2040, RP2350: Chip2350 }[setup.chip]))();
const processor = new Processor(chip);
const link = new Link(chip.clock);
let [polledNanos, stopsAtNews, typed] = [0, false, Buffer.alloc(0)];

function onNews() {
  processor.paused ||= stopsAtNews;
}

function onPoll() {
  polledNanos = chip.clock.nanos;
  onNews();
}

processor.onRetune = () => link.tell("retune", processor.hz, processor.core1Running);
if (chip.blocks.regulator) {
  const writes = { 0x00: (value) => link.tell("regulate", value) };
  new Registers(chip, chip.blocks.regulator, { writes }).values[0] = 0xb1;
}
attachFlash(processor, link);
attachPins(chip, link, () => setup.polls_by_pin && onPoll());
attachPWM(chip, link, onNews);
attachI2C(processor, link, onPoll);
new DMA(processor, link, new SPI(processor, link, setup.answering_select));
const usb = new USBCDC(chip.usbCtrl);
usb.onSerialData = (data) => {
  link.tell("print", encode(data));
  onNews();
};
const { onEndpointRead } = chip.usbCtrl;
chip.usbCtrl.onEndpointRead = (endpoint, size) => {
  feedUSB();
  onEndpointRead(endpoint, size);
};

/** The library's queue is short, and would send the first byte in a packet of its own. */
function feedUSB() {
  const count = Math.min(typed.length, usb.txFIFO.size - usb.txFIFO.itemCount);
  typed.subarray(0, count).forEach((byte, at) => {
    if (at < count - 1) usb.txFIFO.push(byte);
    else usb.sendSerialByte(byte);
  });
  typed = typed.subarray(count);
}

const commands = {
  /** News is a poll of the stylus, a change of the light, or output on the console. */
  run(untilNanos, untilBusyNanos, untilNews, text, adcReadings) {
    Object.assign(chip.adc.channelValues, adcReadings);
    if (text) typed = Buffer.concat([typed, decode(text)]);
    feedUSB();
    stopsAtNews = untilNews;
    processor.run(untilNanos, untilBusyNanos);
    return [chip.clock.nanos, processor.busyNanos, polledNanos, chip.core[0].waiting];
  },
  set_pin: (number, level) => chip.gpio[number].setInputValue(level),
  read: (address, size) => encode(chip.bytesAt(address, size)),
  write(address, data) {
    const bytes = decode(data);
    chip.bytesAt(address, bytes.length).set(bytes);
  },
  core1_running: () => processor.core1Running,
  core1_resets: () => processor.core1Resets,
  stack_pointer: () => chip.stackPointer(),
};

for (let message = { result: null }; ;) {
  const [name, ...parameters] = link.exchange(message).command;
  try {
    message = { result: commands[name](...parameters) ?? null };
  } catch (error) {
    const address = chip.core[chip.currentCore].PC.toString(16);
    message = { crash: `crashed near address 0x${address}: ${error.message}` };
  }
}
