/** Starts the server when it may and can, and otherwise tells those who have PTX open why not. */

import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import { PtxkitClient, SOURCE_LANGUAGES } from "./client";
import { findProgram } from "./program";

const RESTART = { command: "ptxkit.restart", title: "Restart" };
const SHOW_LOG = { command: "ptxkit.showLog", title: "Show Log" };
const TRUST = { command: "workbench.trust.manage", title: "Manage Trust" };
const SETTINGS = {
  command: "workbench.action.openSettings",
  arguments: ["ptxkit.path"],
  title: "Set Path",
};

class Session {
  readonly log = vscode.window.createOutputChannel("ptxkit", { log: true });
  readonly status = vscode.languages.createLanguageStatusItem("ptxkit", { language: "ptx" });
  private client: PtxkitClient | undefined;
  private hasTried = false;
  private untoldProblem: string | undefined;
  private queue = Promise.resolve();

  /** Starts the server for the first file that needs it. */
  wake(): Promise<void> {
    return this.inTurn(async () => {
      const languages = settings().get("inline") ? ["ptx", ...SOURCE_LANGUAGES] : ["ptx"];
      if (!this.hasTried && isOpen(languages)) await this.start();
      // Most Python and C++ has no PTX in it, and its author wants to hear nothing of ptxkit.
      if (isOpen(["ptx"])) void this.tellProblem();
    });
  }

  restart(): Promise<void> {
    void this.stop();
    return this.inTurn(async () => {
      await this.start();
      void this.tellProblem();
    });
  }

  reconsider(): Promise<void> {
    void this.stop();
    return this.wake();
  }

  stop(): Promise<void> {
    // A program that never answers would keep its turn for ever.
    if (this.client?.state === State.Starting) this.client.serverProcess?.kill();
    return this.inTurn(async () => {
      const { client } = this;
      this.client = this.untoldProblem = undefined;
      this.hasTried = false;
      if (client?.isRunning()) await client.dispose();
    });
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(step).catch((error: unknown) => {
      this.log.error(String(error));
    }));
  }

  private async start(): Promise<void> {
    this.hasTried = true;
    if (!vscode.workspace.isTrusted) {
      this.showStatus("ptxkit is off", "the workspace is not trusted", TRUST);
      return;
    }
    this.status.busy = true;
    try {
      const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
      const program = findProgram(settings().get("path", ""), folders, process.env.PATH ?? "");
      this.log.info(`Starting ${program} server`);
      this.client = new PtxkitClient(program, this.log, settings().get("inline", true));
      this.client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) this.showStatus("ptxkit", program, SHOW_LOG);
        if (newState === State.Stopped) this.showStatus("ptxkit has stopped", program, RESTART);
      });
      await this.client.connect();
    } catch (error) {
      this.untoldProblem = error instanceof Error ? error.message : String(error);
      this.log.error(this.untoldProblem);
      this.showStatus("ptxkit is off", this.untoldProblem, RESTART);
    }
    this.status.busy = false;
  }

  private showStatus(text: string, detail: string, command: vscode.Command): void {
    const { Information, Warning } = vscode.LanguageStatusSeverity;
    const severity = this.client?.isRunning() ? Information : Warning;
    Object.assign(this.status, { text, detail, command, severity });
  }

  private async tellProblem(): Promise<void> {
    const problem = this.untoldProblem;
    if (problem === undefined) return;
    this.untoldProblem = undefined;
    const choices: vscode.Command[] = [SETTINGS, RESTART, SHOW_LOG];
    const chosen = await vscode.window.showWarningMessage(problem, ...choices);
    const given: unknown[] = chosen?.arguments ?? [];
    if (chosen) await vscode.commands.executeCommand(chosen.command, ...given);
  }
}

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("ptxkit");
}

function isOpen(languages: string[]): boolean {
  return vscode.workspace.textDocuments.some(({ languageId }) => languages.includes(languageId));
}

let session: Session | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const own = (session = new Session());
  context.subscriptions.push(
    own.log,
    own.status,
    vscode.commands.registerCommand(RESTART.command, () => own.restart()),
    vscode.commands.registerCommand(SHOW_LOG.command, () => {
      own.log.show();
    }),
    vscode.workspace.onDidOpenTextDocument(() => own.wake()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => own.reconsider()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("ptxkit")) void own.reconsider();
    }),
  );
  void own.wake();
}

export async function deactivate(): Promise<void> {
  await session?.stop();
}
