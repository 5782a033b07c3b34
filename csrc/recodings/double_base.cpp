#include "recodings/double_base.hpp"

#include "recodings/natural.hpp"
#include "support/interrupt.hpp"

namespace ecsm {
namespace {

// From terms whose exponents never rise. A doubling goes last, since it may fuse with the addition.
std::vector<Step> steps_of(std::vector<DoubleBaseTerm> terms) {
  std::vector<Step> steps{{1, terms[0].addend}};
  terms.push_back({0, 0, 0});
  for (std::size_t i = 1; i < terms.size(); ++i) {
    const DoubleBaseTerm &upper = terms[i - 1], &term = terms[i];
    steps.insert(steps.end(), upper.y - term.y, {3, 0});
    steps.insert(steps.end(), upper.x - term.x, {2, 0});
    if (upper.x != term.x || upper.y != term.y) {
      steps.back().addend = term.addend;
    } else if (term.addend) {
      steps.push_back({1, term.addend});
    }
  }
  return steps;
}

// The leading 64 bits of n > 0. With digits below 2^8 and up to 2^13 triplings, they tell apart any
// two terms whose ratio is no power of 2.
Word mantissa_of(const Natural& n) {
  const Wide top = Wide{n.back()} << 64 | (n.size() > 1 ? n[n.size() - 2] : 0);
  return Word(top << std::countl_zero(n.back()) >> 64);
}

}  // namespace

GreedyTerms::GreedyTerms(const std::map<Word, EntryNumber>& digits, int max_y) {
  for (Natural power{1}; std::ssize(powers_of_3_) <= max_y; multiply_by(power, 3)) {
    powers_of_3_.push_back(power);
  }
  InterruptPoll poll;
  for (const auto& [digit, addend] : digits) {
    Natural value{digit};
    for (int y = 0; y <= max_y; ++y, multiply_by(value, 3), poll.tick()) {
      rows_.push_back({mantissa_of(value), digit, int(bit_length(value)), y, addend});
    }
  }
  std::ranges::stable_sort(rows_, {}, &Row::mantissa);
}

struct GreedyTerms::Nearest {
  DoubleBaseTerm term;
  Natural gap;
  bool is_above;
};

// Tries the terms within the bounds from n outwards, first downwards. A term that has the mantissa
// of n is met on the way up, though it may lie below n.
GreedyTerms::Nearest GreedyTerms::nearest(const Natural& n, int max_x, int max_y) const {
  const int octave = int(bit_length(n)), size = int(rows_.size());
  const auto split = std::ranges::lower_bound(rows_, mantissa_of(n), {}, &Row::mantissa);
  // A place counts the terms of all octaves in their order of size.
  const std::int64_t place = std::int64_t{octave} * size + (split - rows_.begin());
  Nearest best{{}, n, false};
  for (const int direction : {-1, 1}) {
    const std::int64_t start = direction < 0 ? place - 1 : place;
    for (std::int64_t at = start; at >= size && at / size <= octave + 1; at += direction) {
      const Row& row = rows_[at % size];
      const int x = int(at / size) - row.length;
      if (row.y > max_y || x < 0 || x > max_x) continue;
      Natural value = shifted_left(powers_of_3_[row.y], x);
      multiply_by(value, row.digit);
      const bool is_above = is_less(n, value);
      Natural gap = is_above ? difference(std::move(value), n) : difference(n, value);
      if (is_less(best.gap, gap)) break;
      if (gap != best.gap || std::pair(x, row.y) > std::pair(best.term.x, best.term.y)) {
        best = {{row.addend, x, row.y}, std::move(gap), is_above};
      }
    }
  }
  return best;
}

std::vector<DoubleBaseTerm> GreedyTerms::expansion(Natural k, int max_x, bool chained) const {
  std::vector<DoubleBaseTerm> terms;
  InterruptPoll poll(16);
  for (int sign = 1, max_y = int(powers_of_3_.size()) - 1; !k.empty(); poll.tick()) {
    auto [term, gap, is_above] = nearest(k, max_x, max_y);
    terms.push_back({sign * term.addend, term.x, term.y});
    k = std::move(gap);
    if (is_above) sign = -sign;
    if (chained) max_x = term.x, max_y = term.y;
  }
  return terms;
}

std::vector<Step> GreedyTerms::chain(Natural k, int max_x) const {
  return steps_of(expansion(std::move(k), max_x, true));
}

std::vector<Step> GreedyTerms::yao(Natural k, int max_x) const {
  std::vector<DoubleBaseTerm> terms = expansion(std::move(k), max_x, false);
  for (DoubleBaseTerm& term : terms) term = {term.addend * (term.y + 1), term.x, 0};
  std::ranges::stable_sort(terms, std::greater{}, &DoubleBaseTerm::x);
  return steps_of(std::move(terms));
}

namespace {

// k is n 2^x 3^y, plus each digit on the way to the root times the power of its node's parent.
struct Node {
  int x = 0, y = 0, digit = 0, parent = -1;
};

struct Branch {
  Natural n;
  Node node;
};

// Subtracts the node's digit from n, and moves the factors 2 and 3 into the node's exponents.
Branch stripped(Natural n, Node node) {
  constexpr Word block = 4738381338321616896;  // 6^24
  for (int taken = node.digit;; taken = 0) {
    Word low = (remainder_of(n, block) + block - taken) % block, divisor = 1;
    int x = 0, y = 0;
    for (; x < 24 && low % 2 == 0; ++x) low /= 2, divisor *= 2;
    for (; y < 24 && low % 3 == 0; ++y) low /= 3, divisor *= 3;
    subtract_and_divide(n, taken, divisor);
    node.x += x, node.y += y;
    if (x < 24 && y < 24) return {std::move(n), node};
  }
}

}  // namespace

std::vector<Step> tree_steps(Natural k, std::size_t nodes) {
  std::vector<Node> parents;
  std::vector<Branch> level{stripped(std::move(k), {})}, children;
  for (InterruptPoll poll; bit_length(level[0].n) > 1; std::swap(level, children)) {
    children.clear();
    for (const auto& [n, node] : level) {
      for (const int digit : {1, -1}) {
        children.push_back(stripped(n, {node.x, node.y, digit, int(parents.size())}));
      }
      parents.push_back(node);
      poll.tick();
    }
    std::ranges::stable_sort(children, is_less, &Branch::n);
    // Clang 14 cannot compile the subrange that std::ranges::unique returns.
    const auto same = [](const Branch& a, const Branch& b) { return a.n == b.n; };
    children.erase(std::unique(children.begin(), children.end(), same), children.end());
    children.resize(std::min(children.size(), nodes));
  }
  Node node = level[0].node;
  std::vector<DoubleBaseTerm> terms{{1, node.x, node.y}};
  for (; node.parent >= 0; node = parents[node.parent]) {
    terms.push_back({node.digit, parents[node.parent].x, parents[node.parent].y});
  }
  return steps_of(std::move(terms));
}

}  // namespace ecsm
