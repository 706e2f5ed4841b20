"""The instruction table, and what can be asked of it. docs/instruction-table.md has the notation.

An instruction (`Opcode`) has *forms*: the syntax lines of its entry in `spec/`. A form has *slots*
for modifiers, each named after a *field* such as `type`, and named places for operands. A statement
that fits a form gives a `FormMatch`, which all statements spelled alike share.

Reading the table:   table (the index), notation, operand_notation, expressions, model (the result)
Fitting statements:  matching, mismatch (why nothing fits)
What a form does:    meaning, arithmetic, description (the entry in words)
Facts beside it:     types, targets, special_registers
"""
