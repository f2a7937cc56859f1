#include "twintick/state.h"

#define TWINTICK_QUOTE(text) #text
#define TWINTICK_SYMBOL(prefix, name) TWINTICK_QUOTE(prefix) name

namespace twintick {

// Defined under another name, since the declaration's `const` holds only for the benchmark's
// memory.
std::uint64_t call_next_slice(State* state) noexcept
    __asm__(TWINTICK_SYMBOL(__USER_LABEL_PREFIX__, "twintick_next_slice"));

std::uint64_t call_next_slice(State* state) noexcept {
  return state->next_slice();
}

#if defined(__x86_64__) && defined(__LP64__) && defined(__ELF__)

/// Without AVX there may be no `xsave`, and no register that `fxsave` leaves out.
[[gnu::visibility("hidden")]] bool has_avx __asm__("twintick_has_avx") =
    (__builtin_cpu_init(), __builtin_cpu_supports("avx"));

// The same call for `detail::next_slice`, which has moved the stack pointer down by 128 bytes. It
// takes and returns %rax, and changes no other register but the flags.
asm(R"(
  .pushsection .text
  .globl twintick_next_slice_saving_all
  .type twintick_next_slice_saving_all, @function
  .set .Lcomponents, 0x800e7  # x87, SSE, AVX, AVX-512 and APX, which end within 3,072 bytes
twintick_next_slice_saving_all:
  .cfi_startproc
  .cfi_def_cfa_offset 136
  .cfi_offset %rip, -136
  endbr64
  push %rbp
  .cfi_def_cfa_offset 144
  .cfi_offset %rbp, -144
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  .irp name, rcx, rdx, rsi, rdi, r8, r9, r10, r11
    push %\name
  .endr
  sub $3072, %rsp
  and $-64, %rsp
  mov %rax, %rdi

  fxsave64 (%rsp)
  cmpb $0, twintick_has_avx(%rip)
  je 1f
  .irp offset, 512, 520, 528, 536, 544, 552, 560, 568  # the header, which xrstor checks
    movq $0, \offset(%rsp)
  .endr
  mov $.Lcomponents, %eax
  xor %edx, %edx
  xsave64 (%rsp)
1:
  emms  # a function expects an empty x87 stack
  call twintick_next_slice@PLT
  mov %rax, %rdi

  fxrstor64 (%rsp)
  cmpb $0, twintick_has_avx(%rip)
  je 2f
  mov $.Lcomponents, %eax
  xor %edx, %edx
  xrstor64 (%rsp)
2:
  mov %rdi, %rax
  lea -64(%rbp), %rsp
  .irp name, r11, r10, r9, r8, rdi, rsi, rdx, rcx
    pop %\name
  .endr
  pop %rbp
  .cfi_def_cfa %rsp, 136
  .cfi_restore %rbp
  ret
  .cfi_endproc
  .size twintick_next_slice_saving_all, . - twintick_next_slice_saving_all
  .popsection
)");

#endif

}  // namespace twintick
