// Runs every 16-bit instruction with and without the shortcuts, and prints those that differ.

import { withMemory } from "../../tools/tenohira_tools/emulator/node/memory.mjs";
import { Chip2040 } from "../../tools/tenohira_tools/emulator/node/rp2040.mjs";

const [RAM, CODE, WIDE] = [0x20000000, 0x20001002, 0xe800];
const EDGES = [0, 1, 4, 31, 0x7fffffff, 0x80000000, 0xffffffff, 0x89abcdef, 0x10000100];
const ignore = () => {};

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
const value = () => (below(2) ? EDGES[below(EDGES.length)] : RAM + 4 * below(64));

function after(chip, opcode, registers, flags, run) {
  const core = chip.core[0];
  chip.flushCache();
  chip.sram.set(memory);
  chip.writeUint16(CODE, opcode);
  core.registers.set([...registers, RAM + 0x100, 0, CODE]);
  Object.assign(core, { APSR: flags, cycles: 0, waiting: false, interruptsUpdated: false });
  try {
    run(core);
  } catch {
    return "fault";
  }
  return [...core.registers, core.APSR, core.cycles, written(chip)].join();
}

const memory = Uint8Array.from({ length: 0x600 }, () => below(256));
const written = (chip) => Buffer.from(chip.sram.buffer, 0, memory.length).latin1Slice();
const [plain, quick] = [0, 1].map(() => new (withMemory(Chip2040))());
plain.logger = quick.logger = { info: ignore, warn: ignore, error: ignore };
// The library lets an address run past 32 bits, where the chip and the shortcuts wrap round.
for (const name of ["readUint8", "readUint16", "readUint32", "writeUint8", "writeUint16"]) {
  const access = plain[name].bind(plain);
  plain[name] = (address, data) => access(address >>> 0, data);
}
let count = 0;
for (let opcode = 0; opcode < WIDE; opcode++, count++) {
  const start = [opcode, Array.from({ length: 13 }, value), below(16) << 28];
  const expected = after(plain, ...start, (core) => core.executeInstruction());
  if (after(quick, ...start, (core) => quick.runCore(core, 1)) !== expected) {
    console.log(opcode.toString(16));
  }
}
console.log(`${count} compared`);
