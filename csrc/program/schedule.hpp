// The order of a recorded formula's operations.
//
// C++ leaves it to the compiler which operand it evaluates first, so the order of recording differs
// between compilers. The listing and the number of registers must not.
#pragma once
#include "program/program.hpp"

namespace ecsm {

// The same operations, in an order that needs few registers and follows from what reads what.
// Only those that nothing reads, such as guards, are taken in the order of their recording.
// The program may overwrite its first `consumed` inputs.
Program scheduled(const Program& program, int consumed);

}  // namespace ecsm
