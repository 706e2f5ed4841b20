/** Finds the `ptxkit` program. */

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const [SCRIPTS, SUFFIX] = process.platform === "win32" ? ["Scripts", ".exe"] : ["bin", ""];
const ENVIRONMENTS = [".venv", "venv"];
const INSTALL = "In a copy of ptxkit's source, run: pip install '.[server]'";

/** Throws an error that says what to do. A setting that is wrong is not passed over. */
export function findProgram(setting: string, folders: string[], searchPath: string): string {
  const found = candidates(setting, folders, searchPath).find(isProgram);
  if (found !== undefined) return found;
  throw new Error(
    setting
      ? `The setting ptxkit.path is "${setting}", and there is no such program.`
      : `ptxkit is not in the workspace's .venv or on PATH. ${INSTALL}`,
  );
}

function candidates(setting: string, folders: string[], searchPath: string): string[] {
  const onPath = (name: string) =>
    searchPath
      .split(path.delimiter)
      .filter((folder) => path.isAbsolute(folder))
      .map((folder) => path.join(folder, name));
  if (!setting) {
    const name = `ptxkit${SUFFIX}`;
    const inWorkspace = folders.flatMap((folder) =>
      ENVIRONMENTS.map((environment) => path.join(folder, environment, SCRIPTS, name)),
    );
    return [...inWorkspace, ...onPath(name)];
  }
  const root = folders[0] ?? homedir();
  const expanded = setting
    .replace(/^~(?=[\\/])/, () => homedir())
    .replace("${workspaceFolder}", () => root);
  const isBareName = path.basename(expanded) === expanded;
  const files = isBareName ? onPath(expanded) : [path.resolve(root, expanded)];
  return files.flatMap((file) => [file + SUFFIX, file]);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
