// A field behind one interface: all that lowering and execution know of it.
#pragma once
#include <memory>

#include "field/word.hpp"
#include "program/routine.hpp"

namespace ecsm {

class Engine {
 public:
  Engine(std::size_t integer_words, std::size_t element_words, const char* path_name)
      : words(integer_words), stride(element_words), path(path_name) {}
  virtual ~Engine() = default;

  // False if a guard or an inversion meets zero; the registers are then unspecified.
  virtual bool run(const Routine& routine, Word* registers) const = 0;
  virtual void encode(const Word* integer, Word* element) const = 0;
  virtual void decode(const Word* element, Word* integer) const = 0;

  const std::size_t words;   // of an integer
  const std::size_t stride;  // of an element
  const char* const path;    // "portable", or the instructions that it uses
};

// The registers of a Linker's routines on one field, with the constants of one curve filled in.
class RegisterFile {
 public:
  // `parameters` holds canonical integers of engine.words words each.
  RegisterFile(const Engine& engine, const Linker& linker, std::span<const Word> parameters);

  Word* at(std::size_t index) { return words_.data() + origin_ + index * stride_; }

 private:
  std::size_t stride_, origin_;
  std::vector<Word> words_;
};

// `modulus` is an odd prime of at most max_field_words words.
std::shared_ptr<Engine> prime_engine(std::span<const Word> modulus, bool tuned);

// Fp[u]/(u^2 - nonresidue). `p` is an odd prime of at most half of max_field_words words.
std::shared_ptr<Engine> quadratic_engine(std::span<const Word> p, std::span<const Word> nonresidue,
                                         bool tuned);

namespace assembly {
std::shared_ptr<Engine> prime_engine(std::span<const Word> modulus);
std::shared_ptr<Engine> quadratic_engine(std::span<const Word> p, std::span<const Word> nonresidue);
}  // namespace assembly

}  // namespace ecsm
