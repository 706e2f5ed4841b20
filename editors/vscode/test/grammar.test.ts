/** Runs the grammar in VS Code's own engine, on samples/ or on the files that PTX_FILES lists. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const GRAMMAR = "editors/vscode/ptx.tmLanguage.json";
const FILES =
  process.env.PTX_FILES?.split("\n") ??
  readdirSync("samples")
    .filter((name) => name.endsWith(".ptx"))
    .map((name) => `samples/${name}`);

const grammar = new textmate.Registry({
  onigLib: oniguruma
    .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
    .then(() => oniguruma),
  loadGrammar: () =>
    Promise.resolve(textmate.parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
}).loadGrammar("source.ptx");

/** Each piece that is not white space, with its scope: empty where no rule matched. */
async function scopes(text: string): Promise<[string, string][]> {
  const ptx = await grammar;
  assert(ptx);
  const found: [string, string][] = [];
  let state = textmate.INITIAL;
  for (const line of text.split(/\r?\n/)) {
    const { tokens, ruleStack } = ptx.tokenizeLine(line, state);
    for (const token of tokens) {
      const piece = line.slice(token.startIndex, token.endIndex).replaceAll("\0", "").trim();
      if (piece) found.push([piece, token.scopes[1]?.replace(/\.ptx$/, "") ?? ""]);
    }
    state = ruleStack;
  }
  return found;
}

test("each part of an instruction has its scope", async () => {
  assert.deepEqual(await scopes("again: @p ld.shared::cta.v2.f32 %f1 %tid.x 0x10; // why"), [
    ["again", "entity.name.label"],
    [":", "punctuation"],
    ["@", "keyword.operator"],
    ["p", "variable.other"],
    ["ld", "keyword.control.opcode"],
    [".shared::cta", "storage.modifier.space"],
    [".v2", "storage.modifier"],
    [".f32", "support.type"],
    ["%f1", "variable.other.register"],
    ["%tid.x", "variable.other.constant.register"],
    ["0x10", "constant.numeric"],
    [";", "punctuation"],
    ["// why", "comment"],
  ]);
});

test("comments and embedded source span lines, and an unclosed string does not", async () => {
  const found = await scopes('/*\nret\n*/\n.source_begin\n`\n.source_end\n"open\nret');
  assert.deepEqual(
    found.map(([, scope]) => scope.split(".")[0]),
    ["comment", "comment", "comment", "string", "string", "string", "invalid", "keyword"],
  );
});

test("all of a valid file has a scope, and none of it is invalid", async () => {
  assert(FILES.length);
  for (const file of FILES) {
    const found = await scopes(readFileSync(file, "utf8"));
    const wrong = found.filter(([, scope]) => !scope || scope.startsWith("invalid"));
    assert.deepEqual(wrong, [], file);
  }
});
