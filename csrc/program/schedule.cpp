#include "program/schedule.hpp"

#include <algorithm>

namespace ecsm {
namespace {

// A line is a node, or the two nodes of a paired product. It has the number of its first node.
class Lines {
 public:
  explicit Lines(const Program& program) : program_(program), constant_(program.constants()) {}

  // The lines that the roots need, each after its operands.
  std::vector<int> depth_first(std::initializer_list<std::span<const int>> roots,
                               bool last_operand_first) const {
    std::vector<int> order;
    const auto visit = [&](const auto& self, int value) -> void {
      const int line = line_of(value);
      if (std::ranges::count(order, line)) return;
      std::vector<int> operands = operands_of(line);
      if (last_operand_first) std::ranges::reverse(operands);
      for (const int operand : operands) self(self, operand);
      order.push_back(line);
    };
    for (const auto group : roots) {
      for (const int root : group) visit(visit, root);
    }
    return order;
  }

  // The lines in this order, except that one which frees a register runs as soon as it can.
  Program written(std::vector<int> waiting) const {
    std::vector<int> readers(program_.nodes.size()), values(program_.nodes.size(), -1);
    for (const int output : program_.outputs) ++readers[output];
    for (const int line : waiting) {
      for (const int operand : operands_of(line)) ++readers[operand];
    }
    const auto frees_now = [&](int line) {
      const std::vector<int> operands = operands_of(line);
      const auto is_known = [&](int value) { return values[value] >= 0; };
      const auto dies = [&](int value) { return !constant_[value] && readers[value] == 1; };
      return std::ranges::all_of(operands, is_known) &&
             (constant_[line] || std::ranges::any_of(operands, dies));
    };
    Program result{program_.inputs, {}, {}};
    while (!waiting.empty()) {
      auto next = std::ranges::find_if(waiting, frees_now);
      if (next == waiting.end()) next = waiting.begin();
      for (int i = *next; i <= last_node(*next); ++i) {
        values[i] = result.emit(renumbered(program_.nodes[i], values));
      }
      for (const int operand : operands_of(*next)) --readers[operand];
      waiting.erase(next);
    }
    for (const int output : program_.outputs) result.outputs.push_back(values[output]);
    return result;
  }

 private:
  int line_of(int value) const { return value - (program_.nodes[value].op == Op::partner); }
  int last_node(int line) const { return line + (program_.nodes[line].op == Op::pair); }

  // Each once.
  std::vector<int> operands_of(int line) const {
    std::vector<int> operands;
    for (int i = line; i <= last_node(line); ++i) {
      const auto [op, a, b] = program_.nodes[i];
      if (arity(op) > 0 && !std::ranges::count(operands, a)) operands.push_back(a);
      if (arity(op) > 1 && !std::ranges::count(operands, b)) operands.push_back(b);
    }
    return operands;
  }

  const Program& program_;
  std::vector<bool> constant_;
};

}  // namespace

// It tries each output first, and both orders of the operands.
Program scheduled(const Program& program, int consumed) {
  if (program.outputs.empty()) return program;
  const std::vector<int> last_uses = program.last_uses();
  const std::vector<bool> constant = program.constants();
  // Guards are unread, and so is what a paper computes in vain, which must still be counted.
  std::vector<int> inputs, outputs = program.outputs, unread;
  for (int i = 0; i < int(program.nodes.size()); ++i) {
    if (program.nodes[i].op == Op::input) inputs.push_back(i);
    if (last_uses[i] < 0 && !constant[i]) unread.push_back(i);
  }
  const Lines lines(program);
  std::vector<Program> tries;
  for (std::size_t turn = 0; turn < outputs.size(); ++turn) {
    for (const bool last_operand_first : {false, true}) {
      tries.push_back(
          lines.written(lines.depth_first({inputs, outputs, unread}, last_operand_first)));
    }
    std::rotate(outputs.begin(), outputs.begin() + 1, outputs.end());
  }
  const auto registers = [&](const Program& tried) { return tried.footprint(consumed).in_place; };
  return *std::ranges::min_element(tries, {}, registers);
}

}  // namespace ecsm
