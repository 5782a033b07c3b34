// A formula as data: a straight-line program over a field.
#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace ecsm {

enum class Op : std::uint8_t {
  input,      // input number a
  parameter,  // curve parameter number a
  integer,    // the integer a
  add,
  subtract,
  negate,
  scale,  // a times the integer b >= 1
  multiply,
  square,
  invert,     // fails on zero
  pair,       // a * b, computed together with the next node
  partner,    // a * b, where a is the a of the pair before it
  guard,      // fails if a is zero; has no value
  conjugate,  // over a quadratic field; it counts as an addition
};

// Node i defines value i. Unless the Op says otherwise, a and b are earlier values.
struct Node {
  Op op;
  int a = 0, b = 0;
  auto operator<=>(const Node&) const = default;
};

// How many of a and b are values.
int arity(Op op);

// The node with `values[v]` in the place of each value v that it reads.
Node renumbered(Node node, const std::vector<int>& values);

// Products, squarings, inversions, products by a curve constant, additions, paired products.
struct Count {
  std::int64_t M = 0, S = 0, I = 0, D = 0, A = 0, P = 0;
  Count& operator+=(const Count& other);
};

// What a program needs of a register file. Constants need nothing.
struct Footprint {
  std::vector<int> passed_inputs;  // for each output: the input that it merely is, or -1
  int beside_inputs = 0;           // the most values alive at once, besides the inputs
  int in_place = 0;                // the same with the first inputs, each until it is last read
};

struct Program {
  static constexpr std::size_t max_nodes = 4096;

  int inputs = 0;
  std::vector<Node> nodes;
  std::vector<int> outputs;

  int emit(Node node);

  // Appends `other`, run on the values `arguments`, and returns the values of its outputs.
  std::vector<int> call(const Program& other, std::span<const int> arguments);

  // Throws Error unless the program is well formed and short enough.
  void validate() const;

  // Which values depend on no input. They are computed once per curve, and cost nothing.
  std::vector<bool> constants() const;

  Count count() const;
  bool has(Op op) const;

  // The last node that reads each value: nodes.size() for an output, and -1 if there is none.
  std::vector<int> last_uses() const;

  // `consumed` is the number of first inputs.
  Footprint footprint(int consumed) const;
};

// A program cut at its one inversion, so that many runs can share the inversion.
struct SplitProgram {
  Program denominator;  // the inputs -> the value to invert
  Program finish;       // the inputs, then the inverse -> the outputs
};

// Empty unless the program inverts exactly once.
std::optional<SplitProgram> split_at_inversion(const Program& program);

}  // namespace ecsm
