//! Instruction words, taken apart once (RISC-V Unprivileged ISA 20191213, chapter 24).

/// What an instruction does. Those that share a form are told apart here, not while running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Op {
    Lui, Auipc, Jal, Jalr,
    Beq, Bne, Blt, Bge, Bltu, Bgeu,
    Lb, Lh, Lw, Lbu, Lhu, Sb, Sh, Sw,
    Addi, Slli, Slti, Sltiu, Xori, Srli, Srai, Ori, Andi,
    Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And,
    Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu,
    Flw, Fsw, Fadd, Fsub, Fmul, Fdiv, Fsqrt, Fsgnj, Fsgnjn, Fsgnjx, Fmin, Fmax,
    Fle, Flt, Feq, Fclass, FcvtW, FcvtWu, FcvtS, FcvtSu, FmvX, FmvW,
    Unknown,
}

impl Op {
    /// Whether the ESP32-S3 takes many cycles for this one instruction.
    pub fn is_slow(self) -> bool {
        use Op::*;
        matches!(self, Div | Divu | Rem | Remu | Fdiv | Fsqrt)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    pub rd: u8,
    pub rs1: u8,
    pub rs2: u8,
    pub immediate: u32,
}

pub fn decode(word: u32) -> Instruction {
    use Op::*;
    let bits = |low: u32, count: u32| word >> low & ((1 << count) - 1);
    let sign = |from: u32| ((word as i32 >> 31) << from) as u32;
    let (funct3, funct7, rs2) = (bits(12, 3) as usize, bits(25, 7), bits(20, 5));
    let pick = |ops: &[Op]| ops.get(funct3).copied().unwrap_or(Unknown);

    let i_type = sign(11) | bits(20, 11);
    let s_type = sign(11) | bits(25, 6) << 5 | bits(7, 5);
    let b_type = sign(12) | bits(7, 1) << 11 | bits(25, 6) << 5 | bits(8, 4) << 1;
    let j_type = sign(20) | bits(12, 8) << 12 | bits(20, 1) << 11 | bits(21, 10) << 1;
    let (op, immediate) = match (bits(0, 7), funct7) {
        (0x37, _) => (Lui, word & !0xFFF),
        (0x17, _) => (Auipc, word & !0xFFF),
        (0x6F, _) => (Jal, j_type),
        (0x67, _) => (Jalr, i_type),
        (0x63, _) => (pick(&[Beq, Bne, Unknown, Unknown, Blt, Bge, Bltu, Bgeu]), b_type),
        (0x03, _) => (pick(&[Lb, Lh, Lw, Unknown, Lbu, Lhu]), i_type),
        (0x23, _) => (pick(&[Sb, Sh, Sw]), s_type),
        (0x13, 0x20) if funct3 == 5 => (Srai, i_type),
        (0x13, _) => (pick(&[Addi, Slli, Slti, Sltiu, Xori, Srli, Ori, Andi]), i_type),
        (0x33, 0x00) => (pick(&[Add, Sll, Slt, Sltu, Xor, Srl, Or, And]), 0),
        (0x33, 0x20) => (pick(&[Sub, Unknown, Unknown, Unknown, Unknown, Sra]), 0),
        (0x33, 0x01) => (pick(&[Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu]), 0),
        (0x07, _) if funct3 == 2 => (Flw, i_type),
        (0x27, _) if funct3 == 2 => (Fsw, s_type),
        (0x53, 0x00) => (Fadd, 0),
        (0x53, 0x04) => (Fsub, 0),
        (0x53, 0x08) => (Fmul, 0),
        (0x53, 0x0C) => (Fdiv, 0),
        (0x53, 0x2C) => (Fsqrt, 0),
        (0x53, 0x10) => (pick(&[Fsgnj, Fsgnjn, Fsgnjx]), 0),
        (0x53, 0x14) => (pick(&[Fmin, Fmax]), 0),
        (0x53, 0x50) => (pick(&[Fle, Flt, Feq]), 0),
        // The immediate carries the rounding mode.
        (0x53, 0x60) => (if rs2 == 0 { FcvtW } else { FcvtWu }, funct3 as u32),
        (0x53, 0x68) => (if rs2 == 0 { FcvtS } else { FcvtSu }, 0),
        (0x53, 0x70) => (pick(&[FmvX, Fclass]), 0),
        (0x53, 0x78) => (FmvW, 0),
        _ => (Unknown, word),
    };
    Instruction { op, rd: bits(7, 5) as u8, rs1: bits(15, 5) as u8, rs2: rs2 as u8, immediate }
}
