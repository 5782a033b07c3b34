#include "program/engine.hpp"

#include "support/error.hpp"

namespace ecsm {

RegisterFile::RegisterFile(const Engine& engine, const Linker& linker,
                           std::span<const Word> parameters)
    : stride_(engine.stride),
      origin_(linker.constants() * stride_),
      words_(origin_ + linker.registers() * stride_) {
  if (parameters.size() != linker.parameters() * engine.words) {
    throw Error("the formulas and the curve differ in their number of parameters");
  }
  Natural one(engine.words);
  one[0] = 1;
  engine.encode(one.data(), at(0) - stride_);
  for (int i = 0; i < linker.parameters(); ++i) {
    engine.encode(&parameters[i * engine.words], at(0) - (2 + i) * stride_);
  }
  if (!engine.run(linker.setup(), at(0))) {
    throw Error("a formula divides by a constant that is zero on this curve");
  }
}

}  // namespace ecsm
