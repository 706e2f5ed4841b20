import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { findProgram } from "../src/program";

const root = mkdtempSync(path.join(tmpdir(), "ptxkit $& "));
after(() => {
  rmSync(root, { recursive: true });
});

function file(name: string, mode = 0o755): string {
  const whole = path.join(root, name);
  mkdirSync(path.dirname(whole), { recursive: true });
  writeFileSync(whole, "", { mode });
  return whole;
}

const inEnvironment = file("project/.venv/bin/ptxkit");
const chosen = file("project/tools/ptxkit");
const onPath = file("bin/ptxkit");
const [project, empty] = [path.join(root, "project"), path.join(root, "empty")];
const searchPath = [empty, path.dirname(onPath)].join(path.delimiter);

test("the setting comes first, then an environment in any folder, then PATH", () => {
  assert.equal(findProgram(chosen, [project], searchPath), chosen);
  assert.equal(findProgram("", [empty, project], searchPath), inEnvironment);
  assert.equal(findProgram("", [empty], searchPath), onPath);
});

test("the setting may be relative, or a name on PATH", () => {
  assert.equal(findProgram("tools/ptxkit", [project], ""), chosen);
  assert.equal(findProgram("${workspaceFolder}/tools/ptxkit", [project], ""), chosen);
  assert.equal(findProgram("ptxkit", [project], searchPath), onPath);
});

test("a wrong setting is named, though another ptxkit is at hand", () => {
  for (const wrong of ["tools/missing", "./tools", file("text/ptxkit", 0o644)]) {
    assert.throws(() => findProgram(wrong, [project], searchPath), /ptxkit\.path is ".+"/);
  }
});

test("a relative folder on PATH is not searched, and the error says how to install", () => {
  const relative = path.relative(".", path.dirname(onPath));
  assert.throws(() => findProgram("", [], relative), /pip install '\.\[server\]'/);
});
