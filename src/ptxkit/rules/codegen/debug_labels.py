"""Debug labels that ptxas looks for when it writes the line table."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import quoted
from ptxkit.nodes import BadStatement, Block, Function, Instruction, Label, Loc, Section
from ptxkit.nodes.access import notable_statements
from ptxkit.rules.codegen.reach import in_function
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, Finding, rule, span_of


@rule("undefined-label", runs_on=MODULE)
def undefined_label(context: Context) -> Iterator[Finding]:
    """The `function_name` of a `.loc` is a label in the section `.debug_str`. ptxas refuses a
    missing one, unless it has optimised away all the code under that `.loc`.

    Wrong:
        .file 1 "main.cu"
        .entry k() {
            .loc 1 20 9
            .loc 1 3 5, function_name name, inlined_at 1 20 9
            nanosleep.u32 100;
        }
    Right:
        .file 1 "main.cu"
        .entry k() {
            .loc 1 20 9
            .loc 1 3 5, function_name name, inlined_at 1 20 9
            nanosleep.u32 100;
        }
        .section .debug_str { name: .b8 102, 0 }
    """
    placed = context.placed(Loc)
    missing = {loc.function_name for loc, _, _ in placed} - {None, ".debug_str"}
    for section in context.every(Section) if missing else ():
        labels = (each.name for each in notable_statements(section) if type(each) is Label)
        missing -= {section.name, *labels}
    if not missing or context.placed(BadStatement):
        return
    lasting = {loc for function in context.every(Function) for loc in _sure_of_code(function)}
    candidates = [(loc, f) for loc, _, f in placed if f and loc.function_name in missing]
    for loc, function in sorted(candidates, key=lambda each: each[0] not in lasting):
        if (name := loc.function_name) and name in missing:
            missing.remove(name)
            finding = Finding(
                loc, f"no section has the label {quoted(name)}", span=span_of(name, loc)
            )
            if loc in lasting:
                yield in_function(context, function, finding)
            else:
                note = "ptxas refuses this, unless it optimises away all the code under that name"
                yield finding._replace(notes=[note], code="depends-on-options")


def _sure_of_code(function: Function) -> Iterator[Loc]:
    """Each `.loc` over a store or the like that runs before any branch, and so cannot go."""
    loc = None
    for statement in function.body or ():
        if isinstance(statement, Loc):
            loc = statement
        elif isinstance(statement, Instruction):
            effects = statement.effects
            is_lasting = effects.volatile or effects.writes_memory & {"global"}
            if loc and is_lasting and not statement.guard:
                yield loc
            if effects.changes_control_flow:
                return
        elif isinstance(statement, Block):
            return
