//! Registers, memory, and what each instruction does to them.

use crate::decode::{Instruction, Op};

/// Addresses wrap at this power of two, which spares a check on each access.
pub const MEMORY_BYTES: usize = 4 << 20;

pub struct State {
    pub x: [u32; 32],
    f: [f32; 32],
    /// With room for a word at the last address.
    pub memory: Box<[u8; MEMORY_BYTES + 3]>,
}

impl State {
    pub fn new() -> Self {
        let memory = vec![0; MEMORY_BYTES + 3].try_into().expect("the length is right");
        Self { x: [0; 32], f: [0.0; 32], memory }
    }

    fn at<const N: usize>(&mut self, address: u32) -> &mut [u8; N] {
        self.memory[address as usize % MEMORY_BYTES..].first_chunk_mut().expect("there is room")
    }

    /// Carries out the instruction at `pc`. Returns the next one's address, or `None` if unknown.
    #[inline(always)]
    pub fn execute(&mut self, instruction: Instruction, pc: u32) -> Option<u32> {
        let Instruction { op, rd, rs1, rs2, immediate } = instruction;
        let [rd, rs1, rs2] = [rd, rs1, rs2].map(|register| usize::from(register) % 32);
        let (a, b, next) = (self.x[rs1], self.x[rs2], pc.wrapping_add(4));
        let (signed_a, signed_b, address) = (a as i32, b as i32, a.wrapping_add(immediate));
        let branch = |taken: bool| Some(if taken { pc.wrapping_add(immediate) } else { next });
        // These finish an instruction that leaves the integer registers alone.
        macro_rules! store {
            ($value:expr) => {{
                *self.at(address) = $value.to_le_bytes();
                return Some(next);
            }};
        }
        macro_rules! float {
            ($value:expr) => {{
                self.f[rd] = $value;
                return Some(next);
            }};
        }

        let mut then = next;
        self.x[rd] = match op {
            Op::Lui => immediate,
            Op::Auipc => pc.wrapping_add(immediate),
            Op::Jal => std::mem::replace(&mut then, pc.wrapping_add(immediate)),
            Op::Jalr => std::mem::replace(&mut then, address & !1),
            Op::Beq => return branch(a == b),
            Op::Bne => return branch(a != b),
            Op::Blt => return branch(signed_a < signed_b),
            Op::Bge => return branch(signed_a >= signed_b),
            Op::Bltu => return branch(a < b),
            Op::Bgeu => return branch(a >= b),
            Op::Lb => i8::from_le_bytes(*self.at(address)) as u32,
            Op::Lh => i16::from_le_bytes(*self.at(address)) as u32,
            Op::Lw => u32::from_le_bytes(*self.at(address)),
            Op::Lbu => u8::from_le_bytes(*self.at(address)).into(),
            Op::Lhu => u16::from_le_bytes(*self.at(address)).into(),
            Op::Sb => store!(b as u8),
            Op::Sh => store!(b as u16),
            Op::Sw => store!(b),
            Op::Addi => address,
            Op::Slli => a.wrapping_shl(immediate),
            Op::Slti => (signed_a < immediate as i32).into(),
            Op::Sltiu => (a < immediate).into(),
            Op::Xori => a ^ immediate,
            Op::Srli => a.wrapping_shr(immediate),
            Op::Srai => signed_a.wrapping_shr(immediate) as u32,
            Op::Ori => a | immediate,
            Op::Andi => a & immediate,
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Sll => a.wrapping_shl(b),
            Op::Slt => (signed_a < signed_b).into(),
            Op::Sltu => (a < b).into(),
            Op::Xor => a ^ b,
            Op::Srl => a.wrapping_shr(b),
            Op::Sra => signed_a.wrapping_shr(b) as u32,
            Op::Or => a | b,
            Op::And => a & b,
            Op::Mul => a.wrapping_mul(b),
            Op::Mulh => ((i64::from(signed_a) * i64::from(signed_b)) >> 32) as u32,
            Op::Mulhsu => ((i64::from(signed_a) * i64::from(b)) >> 32) as u32,
            Op::Mulhu => ((u64::from(a) * u64::from(b)) >> 32) as u32,
            Op::Div if b == 0 => u32::MAX,
            Op::Div => signed_a.wrapping_div(signed_b) as u32,
            Op::Divu => a.checked_div(b).unwrap_or(u32::MAX),
            Op::Rem if b == 0 => a,
            Op::Rem => signed_a.wrapping_rem(signed_b) as u32,
            Op::Remu => a.checked_rem(b).unwrap_or(a),
            Op::Flw => float!(f32::from_le_bytes(*self.at(address))),
            Op::Fsw => store!(self.f[rs2]),
            Op::Fadd => float!(self.f[rs1] + self.f[rs2]),
            Op::Fsub => float!(self.f[rs1] - self.f[rs2]),
            Op::Fmul => float!(self.f[rs1] * self.f[rs2]),
            Op::Fdiv => float!(self.f[rs1] / self.f[rs2]),
            Op::Fsqrt => float!(self.f[rs1].sqrt()),
            Op::Fsgnj => float!(self.f[rs1].copysign(self.f[rs2])),
            Op::Fsgnjn => float!(self.f[rs1].copysign(-self.f[rs2])),
            Op::Fsgnjx => float!(self.f[rs1] * 1.0_f32.copysign(self.f[rs2])),
            Op::Fmin => float!(self.f[rs1].min(self.f[rs2])),
            Op::Fmax => float!(self.f[rs1].max(self.f[rs2])),
            Op::FcvtS => float!(signed_a as f32),
            Op::FcvtSu => float!(a as f32),
            Op::FmvW => float!(f32::from_bits(a)),
            Op::Fle => (self.f[rs1] <= self.f[rs2]).into(),
            Op::Flt => (self.f[rs1] < self.f[rs2]).into(),
            Op::Feq => (self.f[rs1] == self.f[rs2]).into(),
            Op::Fclass => class(self.f[rs1]),
            Op::FcvtW => rounded(self.f[rs1], immediate) as i32 as u32,
            Op::FcvtWu => rounded(self.f[rs1], immediate) as u32,
            Op::FmvX => self.f[rs1].to_bits(),
            Op::Unknown => return None,
        };
        self.x[0] = 0;
        Some(then)
    }
}

/// A float on its way to an integer, in one of the rounding modes of the ISA's table 11.1.
fn rounded(value: f32, mode: u32) -> f32 {
    match mode {
        _ if value.is_nan() => f32::INFINITY,
        1 => value,
        2 => value.floor(),
        3 => value.ceil(),
        4 => value.round(),
        _ => value.round_ties_even(),
    }
}

/// The ISA's table 11.5, with every NaN taken as quiet.
fn class(value: f32) -> u32 {
    use std::num::FpCategory::*;
    let from_zero = match value.classify() {
        Nan => return 1 << 9,
        Zero => 0,
        Subnormal => 1,
        Normal => 2,
        Infinite => 3,
    };
    1 << if value.is_sign_negative() { 3 - from_zero } else { 4 + from_zero }
}
