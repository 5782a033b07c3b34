#include "bindings/bindings.hpp"
#include "program/engine.hpp"
#include "program/schedule.hpp"
#include "shapes/sheet.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace ecsm {
namespace {

using NodeTuple = std::tuple<Op, int, int>;

Program make_program(int inputs, const std::vector<NodeTuple>& nodes, std::vector<int> outputs) {
  Program program{inputs, {}, std::move(outputs)};
  for (const auto& [op, a, b] : nodes) program.emit({op, a, b});
  program.validate();
  return program;
}

std::vector<NodeTuple> nodes_of(const Program& program) {
  std::vector<NodeTuple> nodes;
  for (const auto& [op, a, b] : program.nodes) nodes.emplace_back(op, a, b);
  return nodes;
}

// A program on one field, as a function of ints. Python's lock guards its registers.
class FieldFunction {
 public:
  FieldFunction(const Program& program, const Engine& engine, const py::sequence& parameters)
      : engine_(engine),
        inputs_(program.inputs),
        outputs_(program.outputs.size()),
        linker_(int(parameters.size())),
        routine_(linker_.compile(program)),
        registers_(engine, linker_, read(parameters)) {}

  // None if a guard or an inversion meets zero.
  py::object at(py::handle values) {
    const std::size_t words = engine_.words;
    Natural integers = read(values);
    if (integers.size() != inputs_ * words) {
      throw Error("the formula takes " + std::to_string(inputs_) + " values");
    }
    for (std::size_t i = 0; i < inputs_; ++i)
      engine_.encode(&integers[i * words], registers_.at(i));
    if (!engine_.run(routine_, registers_.at(0))) return py::none();
    integers.resize(outputs_ * words);
    for (std::size_t i = 0; i < outputs_; ++i) {
      engine_.decode(registers_.at(i), &integers[i * words]);
    }
    return to_python(integers, words);
  }

 private:
  Natural read(py::handle values) const {
    Natural integers;
    integers.reserve(std::max(inputs_, outputs_) * engine_.words);
    append_integers(values, engine_.words, integers);
    return integers;
  }

  const Engine& engine_;
  std::size_t inputs_, outputs_;
  Linker linker_;
  Routine routine_;
  RegisterFile registers_;
};

py::list evaluate(const Program& program, const Engine& engine, const py::sequence& parameters,
                  const py::iterable& rows) {
  FieldFunction function(program, engine, parameters);
  InterruptPoll poll(16);
  py::list results;
  for (const py::handle row : rows) {
    poll.tick();
    results.append(function.at(row));
  }
  return results;
}

void define_programs(py::module_& module) {
  py::enum_<Op>(module, "Op")
      .value("input", Op::input)
      .value("parameter", Op::parameter)
      .value("integer", Op::integer)
      .value("add", Op::add)
      .value("subtract", Op::subtract)
      .value("negate", Op::negate)
      .value("scale", Op::scale)
      .value("multiply", Op::multiply)
      .value("square", Op::square)
      .value("invert", Op::invert)
      .value("pair", Op::pair)
      .value("partner", Op::partner)
      .value("guard", Op::guard)
      .value("conjugate", Op::conjugate);

  py::class_<Program>(module, "Program")
      .def(py::init(&make_program))
      .def_readonly("inputs", &Program::inputs)
      .def_property_readonly("nodes", nodes_of)
      .def_readonly("outputs", &Program::outputs)
      .def("constants", &Program::constants)
      .def("count", [](const Program& program) { return to_tuple(program.count()); })
      .def("scheduled", scheduled)
      .def("evaluate", evaluate);

  py::class_<FieldFunction>(module, "FieldFunction")
      .def(py::init<const Program&, const Engine&, const py::sequence&>(), py::keep_alive<1, 3>())
      .def("at", &FieldFunction::at);
}

void define_sheets(py::module_& module) {
  py::enum_<Role>(module, "Role")
      .value("convert", Role::convert)
      .value("negate", Role::negate)
      .value("multiply", Role::multiply)
      .value("add", Role::add)
      .value("multiply_add", Role::multiply_add)
      .value("map", Role::map)
      .value("run_enter", Role::run_enter)
      .value("run_step", Role::run_step)
      .value("run_leave", Role::run_leave)
      .value("odd_enter", Role::odd_enter)
      .value("odd_step", Role::odd_step)
      .value("odd_turn", Role::odd_turn)
      .value("rescale", Role::rescale)
      .value("unscale", Role::unscale)
      .value("ladder_enter", Role::ladder_enter)
      .value("ladder_step", Role::ladder_step)
      .value("ladder_swap", Role::ladder_swap)
      .value("ladder_leave", Role::ladder_leave)
      .value("drop_y", Role::drop_y)
      .value("x_double", Role::x_double)
      .value("diffadd", Role::diffadd)
      .value("mixed_diffadd", Role::mixed_diffadd);

  using Names = std::vector<std::string>;
  py::class_<Formula>(module, "SheetFormula")
      .def(py::init<std::string, Role, int, Names, std::string, Program>())
      .def_readonly("name", &Formula::name)
      .def_readonly("role", &Formula::role)
      .def_readonly("base", &Formula::base)
      .def_readonly("operands", &Formula::operands)
      .def_readonly("result", &Formula::result)
      .def_readonly("program", &Formula::program);

  py::class_<Sheet>(module, "Sheet")
      .def(
          py::init([](int parameters, const std::array<std::string, 5>& places,
                      std::map<std::string, Names> representations, std::vector<Formula> formulas) {
            if (parameters < 0) throw Error("a sheet cannot have fewer than no parameters");
            const Layout layout{places[0], places[1], places[2], places[3], places[4]};
            return Sheet{parameters, layout, std::move(representations), std::move(formulas)};
          }))
      .def_readonly("parameters", &Sheet::parameters)
      .def_property_readonly("layout",
                             [](const Sheet& sheet) {
                               const auto& [input, main, full, mixed, cached] = sheet.layout;
                               return std::tuple(input, main, full, mixed, cached);
                             })
      .def_readonly("representations", &Sheet::representations)
      .def_readonly("formulas", &Sheet::formulas);

  module.def("builtin_sheet", builtin_sheet);
}

const Submodule program("program", [](py::module_& module) {
  define_programs(module);
  define_sheets(module);
});

}  // namespace
}  // namespace ecsm
