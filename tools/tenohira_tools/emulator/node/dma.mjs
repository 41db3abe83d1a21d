// MicroPython's two uses of DMA, a buffer at a time: SPI transfers, and I2S through a PIO.

import { Registers } from "./library.mjs";
import { encode } from "./link.mjs";

const CHANNEL_BYTES = 0x40;
const [SOURCE, TARGET, COUNT, CONTROL_AND_TRIGGER, CONTROL] = [0x00, 0x04, 0x08, 0x0c, 0x10];
const [RAW_INTERRUPTS, ENABLED_INTERRUPTS, INTERRUPTS] = [0x400, 0x404, 0x40c];
const CHANNELS = [...Array(12).keys()];
const PIO_CYCLES_PER_BIT = 2;

export class DMA {
  finished = 0;

  constructor(processor, link, spi) {
    Object.assign(this, { processor, link, spi, layout: processor.chip.dmaLayout });
    const { chip } = processor;
    this.irq = chip.dma.dma_irq_base;
    this.alarms = CHANNELS.map((number) => chip.clock.createAlarm(() => this.#finish(number)));
    const chosen = (mask) => CHANNELS.filter((number) => (mask >> number) & 1);
    const acknowledge = () => this.#flag(this.finished & ~this.registers.rawWriteValue);
    this.registers = new Registers(chip, 0x50000000, {
      reads: { [RAW_INTERRUPTS]: () => this.finished, [INTERRUPTS]: () => this.#pending() },
      writes: {
        [this.layout.trigger]: (mask) => this.#start(chosen(mask)),
        [this.layout.abort]: (mask) => chosen(mask).forEach((number) => this.#abort(number)),
        [RAW_INTERRUPTS]: acknowledge,
        [INTERRUPTS]: acknowledge,
        [ENABLED_INTERRUPTS]: () => this.#flag(this.finished),
      },
    });
    for (const number of CHANNELS) {
      this.registers.reads[number * CHANNEL_BYTES + CONTROL_AND_TRIGGER] = () =>
        this.#at(number, CONTROL);
    }
  }

  #at(number, register) {
    return this.registers.at(number * CHANNEL_BYTES + register);
  }

  #start(numbers) {
    const sender = numbers.find((number) => this.#at(number, TARGET) === this.spi.dataAddress);
    if (sender === undefined) return numbers.forEach((number) => this.#play(number));
    const { chip } = this.processor;
    const receiver = numbers.find((number) => number !== sender);
    const reply = this.spi.exchange(
      chip.bytesAt(this.#at(sender, SOURCE), this.#at(sender, COUNT)),
    );
    if (this.#at(receiver, CONTROL) & this.layout.writeIncrement) {
      chip.bytesAt(this.#at(receiver, TARGET), reply.length).set(reply);
    }
  }

  /** The PIO is not run. Its settings give the pins and the pace. */
  #play(number) {
    const { chip, hz } = this.processor;
    const target = this.#at(number, TARGET);
    const machine = chip.findPeripheral(target).machines[((target & 0xff) - 0x10) / 4];
    const bits = machine.pullThreshold;
    const samples = chip.bytesAt(this.#at(number, SOURCE), (this.#at(number, COUNT) * bits) / 8);
    const bitHz = hz / (machine.clockDiv / 256) / PIO_CYCLES_PER_BIT;
    const pins = [machine.sidesetBase, machine.sidesetBase + 1, machine.outBase];
    this.link.tell("play", pins, bitHz / (2 * bits), 2 * bits, encode(samples));
    this.registers.values[(number * CHANNEL_BYTES + SOURCE) >> 2] += samples.length;
    this.alarms[number].schedule((8 * samples.length * 1e9) / bitHz);
  }

  #finish(number) {
    this.#flag(this.finished | (1 << number));
    const next = (this.#at(number, CONTROL) >> this.layout.chainShift) & 15;
    if (next !== number) this.#play(next);
  }

  #abort(number) {
    this.alarms[number].cancel();
    this.link.tell("stop_playing");
  }

  #pending() {
    return this.finished & this.registers.at(ENABLED_INTERRUPTS);
  }

  #flag(finished) {
    this.finished = finished;
    this.processor.chip.setInterrupt(this.irq, this.#pending() !== 0);
  }
}
