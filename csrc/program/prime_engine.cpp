#include "field/cpu.hpp"
#include "field/prime_fields.hpp"
#include "field/rows_portable.hpp"
#include "program/interpreter.hpp"
#include "support/error.hpp"

namespace ecsm {

std::shared_ptr<Engine> prime_engine(std::span<const Word> modulus, bool tuned) {
  if (modulus.empty() || modulus.size() > max_field_words || modulus[0] % 2 == 0) {
    throw Error("the modulus must be odd and have at most 1024 bits");
  }
  if (tuned && assembly_path()) return assembly::prime_engine(modulus);
  return visit_prime_field<portable::Rows>(modulus, [&]<class Field>() -> std::shared_ptr<Engine> {
    return std::make_shared<Interpreter<Field>>(Field(modulus), "portable");
  });
}

}  // namespace ecsm
