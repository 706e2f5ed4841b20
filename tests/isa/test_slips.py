"""A slip in the table is reported at its line."""

import shutil
from pathlib import Path

import pytest

from ptxkit.isa import table
from ptxkit.isa.model import NotationError
from ptxkit.isa.notation import read_opcode
from tools.check_table import slips

SOUND = """\
# A comment, and then a continued line.
define trial_types = .u32, \\
    .s32

group trial_needs
  needs ptx 7.0, sm_80

instruction trial "Load and add": load, varies by thread
  trial{.space(global)}{.sat}.type($trial_types)  \\
      out d, load [a], b: u32 * n range(0..last);
    .sat effect volatile
  use trial_needs
  let last = 7
  table type -> n
        .u32    2
        .s32    4
  when sat and type == .u32: refuse "only signed sums saturate"
  access a: moves d, until bulk
"""

# What is written in place of what, then the line and the words of the error.
SLIPS = [
    ("last);", "last)", 9, "add a `;`"),
    ("  trial{", "  trail{", 9, "starts with `trial` or `op`"),
    ("{.sat}", "{.saturate}", 9, "no `field` or `flag` is called `saturate`"),
    ("{.sat}", "{.sat", 9, "cannot read the modifiers"),
    (".type($trial_types)", ".type", 9, "`.type` has no values"),
    ("($trial_types)", "($types)", 9, "`$types` has no `define`"),
    ("= .u32,", "= $trial_types,", 9, "stands for itself"),
    ("out d,", "out d", 9, "expected ';'"),
    ("b: u32", "b: u33", 9, "`u33` is not a type"),
    ("* n", "* m", 9, "`m` is not a length"),
    ("0..last", "0..most", 9, "`most` is not a variable"),
    ("[a]", "[a]: shard", 9, "`shard` is not a space"),
    ("out d", "out b", 9, "two meanings"),
    ("use trial_needs", "use needs", 12, "the group `needs` is not declared"),
    ("  needs ptx 7.0, sm_80", "  use trial_needs", 6, "uses itself"),
    ("sm_80", "sm80", 6, "neither a version nor a target"),
    ("sm_80", "sm_81", 6, "not a target"),
    ("ptx 7.0", "ptx 7.9", 6, "not a version"),
    ("load, varies", "lod, varies", 8, "`lod` is not a phrase"),
    ("load, varies", "varies", 8, "no category"),
    ("varies by thread", "computes trial", 8, "not a function"),
    ('"Load and add"', "Load and add", 8, "a heading reads"),
    ("instruction trial", "instuction trial", 8, "only an `instruction` or a `group`"),
    ("instruction trial", "instruction add", 8, "declared twice"),
    ("effect volatile", "effect volatil", 11, "`volatil` is not a phrase"),
    ("effect volatile", "effect jumps", 11, "only a heading"),
    (".sat effect", ".sad effect", 11, "`.sad` is not a modifier"),
    (".sat effect", ".sat efect", 11, "expected one of"),
    ("let last = 7", "let last = (7", 13, "never closed"),
    ("let last = 7", ".tpye = {.u32}", 13, "no `field` or `flag` is called `tpye`"),
    ("  let last", "let last", 13, "only an `instruction` or a `group`"),
    ("table type", "table tpye", 14, "`tpye` is not a field"),
    (".s32    4", ".s32", 16, "1 cells"),
    (".s32    4", ".s23    4", 16, "`s23` is not a modifier"),
    ("when sat", "when sad", 17, "`sad` is no field"),
    ('refuse "only signed sums saturate"', "rule signed_sums", 17, "not a named rule"),
    ("access a:", "access p:", 18, "`p` is no field, operand or variable"),
    ("moves d", "moves e", 18, "`e` is no field, operand or variable"),
    ("until bulk", "until done", 18, "'done' is not a valid Queue"),
]


def index_with(text, folder):
    shutil.copy(Path(table.__file__).with_name("spec") / "fields.isa", folder)
    (folder / "other.isa").write_text('instruction add "Add": arithmetic\n  add.type(u32)  out d;')
    (folder / "trial.isa").write_text(text)
    return table.Index(str(folder))


def errors_in(text, folder):
    try:
        return slips(index_with(text, folder))
    except NotationError as error:
        return [str(error)]


def test_a_sound_entry_has_none(tmp_path):
    assert errors_in(SOUND, tmp_path) == []


@pytest.mark.parametrize(("old", "new", "line", "words"), SLIPS)
def test_a_slip_names_its_file_and_line(tmp_path, old, new, line, words):
    errors = errors_in(SOUND.replace(old, new), tmp_path)
    assert any(f"trial.isa:{line}: " in each and words in each for each in errors), errors


def test_the_library_itself_loses_no_form(tmp_path):
    index = index_with(SOUND + "  trial.type(b32)  out d\n", tmp_path)
    with pytest.raises(NotationError, match=r"trial\.isa:19: "):
        read_opcode(index.headings["trial"], index.vocabulary)


def test_the_table_has_none():
    assert slips(table.index()) == []
