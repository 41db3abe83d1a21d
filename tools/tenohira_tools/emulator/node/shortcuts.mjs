// The Cortex-M0+'s commonest instructions. The library finds each by up to a hundred comparisons,
// which took most of a run's time. Results and cycles are the library's: a test holds them to it.

const SP = 13;
const PC = 15;

function signs(core, result) {
  core.N = result < 0;
  core.Z = result === 0;
  return result;
}

function add(core, a, b) {
  const sum = (a + b) | 0;
  core.C = sum >>> 0 < a >>> 0;
  core.V = ((a ^ sum) & (b ^ sum)) < 0;
  return signs(core, sum);
}

function subtract(core, a, b) {
  const difference = (a - b) | 0;
  core.C = a >>> 0 >= b >>> 0;
  core.V = ((a ^ b) & (a ^ difference)) < 0;
  return signs(core, difference);
}

/** A load or store in RAM or flash takes two cycles. Returns 0 for any other address. */
function move(chip, r, register, address, size, isLoad) {
  if (address < 0 || address >= 0x40000000) return 0;
  if (!isLoad) {
    if (size === 4) chip.writeUint32(address, r[register]);
    else if (size === 1) chip.writeUint8(address, r[register]);
    else chip.writeUint16(address, r[register]);
  } else if (size === 4) r[register] = chip.readUint32(address);
  else r[register] = size === 1 ? chip.readUint8(address) : chip.readUint16(address);
  return 2;
}

/** Returns the cycles taken, or 0 if it is left to the library. `r[PC]` is already past it. */
function execute(chip, core, r, op) {
  const low = op & 7;
  const middle = r[(op >> 3) & 7];
  const high = (op >> 8) & 7;
  const five = (op >> 6) & 31;
  const byte = op & 0xff;
  // prettier-ignore
  switch (op >> 11) {
    case 0: // LSLS
      if (five) core.C = middle << (five - 1) < 0;
      r[low] = signs(core, middle << five);
      return 1;
    case 1: // LSRS
    case 2: // ASRS
      if (!five) return 0;
      core.C = ((middle >> (five - 1)) & 1) === 1;
      r[low] = signs(core, op & 0x800 ? (middle >>> five) | 0 : middle >> five);
      return 1;
    case 3: { // ADDS and SUBS of a register or a small number
      const operand = op & 0x400 ? five & 7 : r[five & 7];
      r[low] = op & 0x200 ? subtract(core, middle, operand) : add(core, middle, operand);
      return 1;
    }
    case 4: r[high] = signs(core, byte); return 1;
    case 5: subtract(core, r[high], byte); return 1;
    case 6: r[high] = add(core, r[high], byte); return 1;
    case 7: r[high] = subtract(core, r[high], byte); return 1;
    case 8: return combine(core, r, op, low, middle);
    case 9: return move(chip, r, high, ((r[PC] + 2) & ~3) + 4 * byte, 4, true);
    case 10:
    case 11: { // with an offset in a register. The fourth and the last extend the sign.
      const kind = (op >> 9) & 3;
      return kind === 3 ? 0 : move(chip, r, low, (middle + r[five & 7]) | 0, 4 >> kind, op & 0x800);
    }
    case 12: case 13: return move(chip, r, low, (middle + 4 * five) | 0, 4, op & 0x800);
    case 14: case 15: return move(chip, r, low, (middle + five) | 0, 1, op & 0x800);
    case 16: case 17: return move(chip, r, low, (middle + 2 * five) | 0, 2, op & 0x800);
    case 18: case 19: return move(chip, r, high, (r[SP] + 4 * byte) | 0, 4, op & 0x800);
    case 26:
    case 27: // a conditional branch
      if (op >= 0xde00) return 0;
      if (!core.checkCondition((op >> 8) & 15)) return 1;
      r[PC] += 2 + ((byte << 24) >> 23);
      return 2;
    case 28: // B, after the next instruction was fetched
      chip.readUint16(r[PC]);
      r[PC] += 2 + ((op << 21) >> 20);
      return 2;
    default: return 0;
  }
}

function combine(core, r, op, low, operand) {
  // prettier-ignore
  switch ((op >> 6) & 31) {
    case 0: r[low] = signs(core, r[low] & operand); return 1;
    case 1: r[low] = signs(core, r[low] ^ operand); return 1;
    case 8: signs(core, r[low] & operand); return 1;
    case 10: subtract(core, r[low], operand); return 1;
    case 12: r[low] = signs(core, r[low] | operand); return 1;
    case 24: case 25: case 26: case 27: { // MOV, with the high registers
      const target = low | ((op >> 4) & 8);
      const source = (op >> 3) & 15;
      if (target === SP || target === PC || source === PC) return 0;
      r[target] = r[source];
      return 1;
    }
    default: return 0;
  }
}

/** Run a core until it has taken this many cycles, or sleeps. */
export function runM0(chip, core, cycles) {
  const r = (core.signedRegisters ??= new Int32Array(core.registers.buffer));
  while (core.cycles < cycles && !core.waiting) {
    const at = r[PC];
    let taken = 0;
    if (!core.interruptsUpdated && !(at & 1)) {
      r[PC] = at + 2;
      taken = execute(chip, core, r, chip.readUint16(at));
    }
    if (taken) core.cycles += taken;
    else {
      r[PC] = at;
      core.executeInstruction();
    }
  }
}
