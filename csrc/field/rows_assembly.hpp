// The rows that are written for this kind of CPU. They may run only if it has an assembly_path().
#pragma once
#include "field/cpu.hpp"
#include "field/rows_portable.hpp"

#if defined(__x86_64__)
#include "field/rows_adx.hpp"
#elif defined(__aarch64__)
#include "field/rows_aarch64.hpp"
#else
namespace ecsm::assembly {
using portable::Rows;
}
#endif
