#include "program/program.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "support/error.hpp"

namespace ecsm {
namespace {

// Drops what neither an output nor a guard needs. Half a pair becomes a plain product.
Program pruned(const Program& program) {
  const auto& nodes = program.nodes;
  std::vector<bool> live(nodes.size());
  for (int output : program.outputs) live[output] = true;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (nodes[i].op == Op::guard) live[i] = true;
    if (live[i] && arity(nodes[i].op) > 0) live[nodes[i].a] = true;
    if (live[i] && arity(nodes[i].op) > 1) live[nodes[i].b] = true;
  }
  Program result{program.inputs, {}, {}};
  std::vector<int> values(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!live[i]) continue;
    Node node = renumbered(nodes[i], values);
    if ((node.op == Op::pair && !live[i + 1]) || (node.op == Op::partner && !live[i - 1])) {
      node.op = Op::multiply;
    }
    values[i] = result.emit(node);
  }
  for (int output : program.outputs) result.outputs.push_back(values[output]);
  return result;
}

}  // namespace

int arity(Op op) {
  switch (op) {
    case Op::input:
    case Op::parameter:
    case Op::integer:
      return 0;
    case Op::negate:
    case Op::scale:
    case Op::square:
    case Op::invert:
    case Op::guard:
    case Op::conjugate:
      return 1;
    default:
      return 2;
  }
}

Node renumbered(Node node, const std::vector<int>& values) {
  if (arity(node.op) > 0) node.a = values[node.a];
  if (arity(node.op) > 1) node.b = values[node.b];
  return node;
}

Count& Count::operator+=(const Count& other) {
  M += other.M, S += other.S, I += other.I, D += other.D, A += other.A, P += other.P;
  return *this;
}

int Program::emit(Node node) {
  nodes.push_back(node);
  return int(nodes.size()) - 1;
}

std::vector<int> Program::call(const Program& other, std::span<const int> arguments) {
  std::vector<int> values, results;
  for (const Node& node : other.nodes) {
    values.push_back(node.op == Op::input ? arguments[node.a] : emit(renumbered(node, values)));
  }
  for (int output : other.outputs) results.push_back(values[output]);
  return results;
}

void Program::validate() const {
  if (nodes.size() > max_nodes || outputs.size() > max_nodes || std::size_t(inputs) > max_nodes) {
    throw Error("a formula may have at most " + std::to_string(max_nodes) + " operations");
  }
  const int size = int(nodes.size());
  const auto is_value = [&](int value, int before) {
    return 0 <= value && value < before && nodes[value].op != Op::guard;
  };
  for (int i = 0; i < size; ++i) {
    const auto [op, a, b] = nodes[i];
    const int before = op == Op::partner ? i - 1 : i;
    bool valid = (arity(op) < 1 || is_value(a, before)) && (arity(op) < 2 || is_value(b, before));
    if (op == Op::input) valid = 0 <= a && a < inputs;
    if (op == Op::parameter) valid = a >= 0;
    if (op == Op::scale) valid = valid && b >= 1;
    if (op == Op::pair) valid = valid && i + 1 < size && nodes[i + 1].op == Op::partner;
    if (op == Op::partner) valid = valid && nodes[i - 1].op == Op::pair && nodes[i - 1].a == a;
    if (!valid) throw Error("operation " + std::to_string(i) + " of the formula is malformed");
  }
  for (int output : outputs) {
    if (!is_value(output, size)) throw Error("an output of the formula is not one of its values");
  }
}

std::vector<bool> Program::constants() const {
  std::vector<bool> constant;
  for (const auto& [op, a, b] : nodes) {
    const bool never = op == Op::input || op == Op::pair || op == Op::partner || op == Op::guard;
    constant.push_back(!never && (arity(op) < 1 || constant[a]) && (arity(op) < 2 || constant[b]));
  }
  return constant;
}

Count Program::count() const {
  const std::vector<bool> constant = constants();
  Count count;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (constant[i]) continue;
    const auto [op, a, b] = nodes[i];
    if (op == Op::add || op == Op::subtract || op == Op::negate || op == Op::conjugate) ++count.A;
    if (op == Op::scale) count.A += std::bit_width(unsigned(b)) + std::popcount(unsigned(b)) - 2;
    if (op == Op::multiply) ++(constant[a] || constant[b] ? count.D : count.M);
    if (op == Op::square) ++count.S;
    if (op == Op::invert) ++count.I;
    if (op == Op::pair) ++count.P;
  }
  return count;
}

bool Program::has(Op op) const { return std::ranges::count(nodes, op, &Node::op) > 0; }

std::vector<int> Program::last_uses() const {
  std::vector<int> last(nodes.size(), -1);
  for (int i = 0; i < int(nodes.size()); ++i) {
    const auto [op, a, b] = nodes[i];
    if (arity(op) > 0) last[a] = i;
    if (arity(op) > 1) last[b] = i;
  }
  for (int output : outputs) last[output] = int(nodes.size());
  return last;
}

Footprint Program::footprint(int consumed) const {
  Footprint result;
  for (int output : outputs) {
    result.passed_inputs.push_back(nodes[output].op == Op::input ? nodes[output].a : -1);
  }
  const std::vector<bool> constant = constants();
  const std::vector<int> last = last_uses();
  // By how much each node changes the number of computed values, and of first inputs, alive.
  std::vector<int> computed(nodes.size() + 1), first_inputs(nodes.size() + 1);
  for (int i = 0; i < int(nodes.size()); ++i) {
    if (last[i] < 0 || constant[i]) continue;
    if (nodes[i].op != Op::input) {
      ++computed[i], --computed[last[i]];
    } else if (nodes[i].a < consumed) {
      ++first_inputs[0], --first_inputs[last[i]];
    }
  }
  int computed_alive = 0, inputs_alive = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    computed_alive += computed[i], inputs_alive += first_inputs[i];
    result.beside_inputs = std::max(result.beside_inputs, computed_alive);
    result.in_place = std::max(result.in_place, computed_alive + inputs_alive);
  }
  return result;
}

std::optional<SplitProgram> split_at_inversion(const Program& program) {
  if (program.count().I != 1) return std::nullopt;
  const std::vector<bool> constant = program.constants();
  std::size_t at = 0;
  while (program.nodes[at].op != Op::invert || constant[at]) ++at;

  Program denominator = program, finish = program;
  denominator.nodes.resize(at);
  denominator.outputs = {program.nodes[at].a};
  denominator.emit({Op::guard, program.nodes[at].a});
  finish.nodes[at] = {Op::input, finish.inputs++};
  return SplitProgram{pruned(denominator), pruned(finish)};
}

}  // namespace ecsm
