/* pl-opcodes.h: the 6502's opcodes that are looked for in a game's code, or put into it. */
#pragma once

/** Of a jump, a call, and any other instruction with a whole address. */
#define PL_JUMP_SIZE 3

enum {
    PL_OPCODE_ASL = 0x0A,
    PL_OPCODE_BPL = 0x10,
    PL_OPCODE_CLC = 0x18,
    PL_OPCODE_JSR = 0x20,
    PL_OPCODE_BIT_ZERO_PAGE = 0x24,
    PL_OPCODE_PHA = 0x48,
    PL_OPCODE_LSR = 0x4A,
    PL_OPCODE_JMP = 0x4C,
    PL_OPCODE_RTS = 0x60,
    PL_OPCODE_ADC_IMMEDIATE = 0x69,
    PL_OPCODE_JMP_INDIRECT = 0x6C,
    PL_OPCODE_STY_ZERO_PAGE = 0x84,
    PL_OPCODE_STA_ZERO_PAGE = 0x85,
    PL_OPCODE_STX_ZERO_PAGE = 0x86,
    PL_OPCODE_TXA = 0x8A,
    PL_OPCODE_STY_ABSOLUTE = 0x8C,
    PL_OPCODE_STA_ABSOLUTE = 0x8D,
    PL_OPCODE_STX_ABSOLUTE = 0x8E,
    PL_OPCODE_BCC = 0x90,
    PL_OPCODE_LDY_IMMEDIATE = 0xA0,
    PL_OPCODE_LDX_IMMEDIATE = 0xA2,
    PL_OPCODE_LDA_ZERO_PAGE = 0xA5,
    PL_OPCODE_LDA_IMMEDIATE = 0xA9,
    PL_OPCODE_TAX = 0xAA,
    PL_OPCODE_LDA_ABSOLUTE = 0xAD,
    PL_OPCODE_LDA_Y = 0xB9,
    PL_OPCODE_LDY_X = 0xBC,
    PL_OPCODE_LDA_X = 0xBD,
    PL_OPCODE_LDX_Y = 0xBE,
    PL_OPCODE_CPY_IMMEDIATE = 0xC0,
    PL_OPCODE_CMP_IMMEDIATE = 0xC9,
    PL_OPCODE_BNE = 0xD0,
    PL_OPCODE_NOP = 0xEA,
    PL_OPCODE_BEQ = 0xF0,
};
