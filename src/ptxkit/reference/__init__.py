"""What to tell a reader about an instruction, register, directive, state space, type or target.

The words are in `text/`. Forms, types, versions and targets come from the table and the rules.
Nothing here is public, and only `terminal.py` and `markdown.py` know how an entry is shown.
"""

from ptxkit.reference.entry import Entry, Item, Support, Topic
from ptxkit.reference.form_entries import instruction_entry
from ptxkit.reference.lookup import entries_named, names_of, summary_of

__all__ = [
    "Entry",
    "Item",
    "Support",
    "Topic",
    "entries_named",
    "instruction_entry",
    "names_of",
    "summary_of",
]
